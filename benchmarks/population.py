"""A cluster of a given size, with every check's system installed and its incident staged."""

from dataclasses import dataclass

from benchmarks.cloning import Cloner
from benchmarks.workload import app_budget, app_objects, app_pod
from tests.support.builders.kube import manifest, node
from tests.support.builders.longhorn import CRDS, longhorn_node
from tests.support.builders.node_pools import group, status
from tests.support.incidents import admission, autoscaler, kyverno, readiness, webhooks

PODS_PER_NODE = 30
REPLICAS = 10
_APPS_PER_NAMESPACE = 30
_POOLS = 10
_APP, _NAMESPACE, _SUFFIX, _NODE = "app-99991", "team-99992", "99993", "pool9-99994"


@dataclass(frozen=True)
class Size:
    nodes: int
    policies: int = 20
    budgets: int = 200
    webhooks: int = 10
    findings: int = 50
    """Schedulable Longhorn nodes, on top of what the incidents and idle nodes give."""

    @property
    def pods(self):
        return self.nodes * PODS_PER_NODE

    def pod(self, number):
        """The app, namespace, suffix and node of one pod. Replicas land on different nodes."""
        app = number // REPLICAS
        return *app_names(app), f"{number % REPLICAS:05}", node_name(number * 7919 % self.nodes)


def app_names(app):
    return f"app-{app:05}", f"team-{app // _APPS_PER_NAMESPACE:05}"


def node_name(number):
    return f"pool{number % _POOLS}-{number:05}"


def has_scratch(number):
    return number // REPLICAS % 23 == 0


def is_idle(node_number):
    return node_number % 19 == 0


def populate(plane, size):
    kube = plane.kube
    kube.install(*CRDS)
    for incident in (kyverno, readiness, autoscaler, admission, webhooks):
        incident.stage(plane)
    pools = (group(f"pool{n}", 1, 1000, size.nodes // _POOLS) for n in range(_POOLS))
    kube.apply(status(*pools, time="2100-01-01 00:00:00 +0000 UTC", namespace="default"))
    cloner = Cloner(plane)
    _nodes(cloner, size)
    _applications(cloner, size)
    cloner.flush()
    kube.apply(*(longhorn_node(node_name(number)) for number in range(size.findings)))
    kube.apply(*map(_webhook, range(size.webhooks)))
    kube.apply(*map(_policy, range(size.policies)))
    # The watch cache starts again from etcd, as after any restart.
    restart_api_server(plane)


def restart_api_server(plane):
    plane.api_server.kill()
    plane.api_server.start()
    plane.wait_until_ready(timeout=900)


def _nodes(cloner, size):
    def template(cpu, memory):
        images = [
            {"names": [f"example.org/i{n}@sha256:{'ab' * 32}"], "sizeBytes": 9} for n in range(25)
        ]
        allocatable = {"cpu": cpu, "memory": memory, "pods": "110"}
        labels = {"kubernetes.io/hostname": _NODE, "kubernetes.io/os": "linux", "zone": "a"}
        made = node(_NODE, labels=labels, status={"allocatable": allocatable, "images": images})
        return cloner.template(made, then={"spec": {"taints": None}})

    busy, idle = template("4", "8Gi"), template("16", "64Gi")
    for number in range(size.nodes):
        (idle if is_idle(number) else busy)({_NODE: node_name(number)})


def _applications(cloner, size):
    others = [cloner.template(made) for made in app_objects(_APP, _NAMESPACE, REPLICAS)]
    budget = cloner.template(app_budget(_APP, _NAMESPACE))
    namespace = cloner.template(manifest("v1", "Namespace", "team-99995"))
    pods = [
        cloner.template(app_pod(_APP, _NAMESPACE, _SUFFIX, _NODE, scratch=scratch))
        for scratch in (False, True)
    ]
    for app in range(size.pods // REPLICAS):
        names = dict(zip((_APP, _NAMESPACE), app_names(app), strict=True))
        if app % _APPS_PER_NAMESPACE == 0:
            namespace({"team-99995": names[_NAMESPACE]})
        for copy in [*others, budget] if app < size.budgets else others:
            copy(names)
    for number in range(size.pods):
        names = dict(zip((_APP, _NAMESPACE, _SUFFIX, _NODE), size.pod(number), strict=True))
        pods[has_scratch(number)](names)


def _webhook(number):
    app, namespace = app_names(number)
    rule = {"apiGroups": ["apps"], "apiVersions": ["v1"], "operations": ["CREATE"]}
    webhook = {
        "name": f"{app}.example.org",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"service": {"namespace": namespace, "name": app}},
        "rules": [rule | {"resources": ["deployments"]}],
    }
    api = "admissionregistration.k8s.io/v1"
    return manifest(api, "ValidatingWebhookConfiguration", app, webhooks=[webhook])


def _policy(number):
    """Half validate replicas; half mutate existing Deployments, and so need their watch."""
    app, namespace = app_names(number * 3)
    match = {"any": [{"resources": {"kinds": ["apps/v1/Deployment"], "namespaces": [namespace]}}]}
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "namespace": namespace, "name": app}
    mutate = {
        "mutateExistingOnPolicyUpdate": True,
        "targets": [target],
        "patchStrategicMerge": {"metadata": {"labels": {"app.kubernetes.io/name": app}}},
    }
    validate = {"failureAction": "Enforce", "pattern": {"spec": {"replicas": "<=20"}}}
    rule = {"name": "main", "match": match} | (
        {"mutate": mutate} if number % 2 else {"validate": validate}
    )
    return manifest("kyverno.io/v1", "ClusterPolicy", app, spec={"rules": [rule]})
