"""What each check proves from manifests alone: its fault, the fix and the look-alikes."""

import pytest

from tests.support.builders import webhooks
from tests.support.builders.admission import rule, vap
from tests.support.builders.kube import manifest, merged
from tests.support.builders.workloads import WEB, budget, hpa, ingress, service, workload
from tests.support.repository import Checked

FILTERS = manifest("v1", "ConfigMap", "kyverno", "kyverno", data={"resourceFilters": "[Node,*,*]"})
NO_FILTER = merged(FILTERS, {"data": {"resourceFilters": "[/v1/Node,*,*]"}})
BLOCKED, NO_ROOM = "kyverno_rule_blocked", "budget_blocks_drain:allows_none"
NO_TARGET = "monitor_without_targets:port_missing"


def policy(*blocks, existing=True):
    resources = ({"kinds": ["longhorn.io/v1beta2/Node"]} | block for block in blocks or [{}])
    mutate = {"patchStrategicMerge": {"spec": {"allowScheduling": False}}}
    if existing:
        target = {"apiVersion": "longhorn.io/v1beta2", "kind": "Node"}
        mutate |= {"mutateExistingOnPolicyUpdate": True, "targets": [target]}
    rules = [
        {"name": "stop", "match": {"any": [{"resources": r} for r in resources]}, "mutate": mutate}
    ]
    return manifest("kyverno.io/v1", "ClusterPolicy", "drain", spec={"rules": rules})


def cel_policy():
    rules = [rule("nodes") | {"apiGroups": ["longhorn.io"]}]
    spec = {"matchConstraints": {"resourceRules": rules}, "validations": [{"expression": "false"}]}
    return manifest("policies.kyverno.io/v1", "ValidatingPolicy", "guard", spec=spec)


def monitor(*ports, kind="ServiceMonitor", selects=WEB):
    listed = "endpoints" if kind == "ServiceMonitor" else "podMetricsEndpoints"
    spec = {"selector": {"matchLabels": selects}, listed: [{"port": port} for port in ports]}
    return manifest("monitoring.coreos.com/v1", kind, "web", "shop", spec=spec)


def replicas(count, kind="Deployment"):
    return workload(kind, spec={"replicas": count})


def hook(port):
    client = {"clientConfig": {"service": {"port": port}}}
    return webhooks.configuration(webhooks.webhook(**client))


ON_CREATE = {"operations": ["CREATE"]}
TWO_PORTS = service(ports=[{"name": "web", "port": 80}, {"name": "admin", "port": 81}])
FAULTS = {
    "operations": ([policy(ON_CREATE)], f"{BLOCKED}:operations", "operations:"),
    "a filter": ([policy(), FILTERS], f"{BLOCKED}:resource_filter", "match:"),
    "a filter on admission": (
        [policy(existing=False), FILTERS],
        f"{BLOCKED}:resource_filter",
        "match:",
    ),
    "a filter and CEL": (
        [cel_policy(), FILTERS],
        f"{BLOCKED}:resource_filter",
        "matchConstraints:",
    ),
    "a webhook's port": (
        [webhooks.service(), hook(9443)],
        "webhook_blocking:port_missing",
        "port: 9443",
    ),
    "a monitor's port": ([service(), monitor("wbe")], NO_TARGET, "port: wbe"),
    "one of its ports": ([TWO_PORTS, monitor("web", "amdin")], NO_TARGET, "port: amdin"),
    "a pod's port": ([workload(), monitor("web", kind="PodMonitor")], NO_TARGET, "port: web"),
    "one replica": ([replicas(1), budget(minAvailable=1)], NO_ROOM, "minAvailable: 1"),
    "rounding up": ([replicas(4), budget(minAvailable="80%")], NO_ROOM, "minAvailable: 80%"),
    "none unavailable": ([budget(maxUnavailable=0)], NO_ROOM, "maxUnavailable: 0"),
    "a targetPort": (
        [workload(), service(ports=[{"port": 80, "targetPort": "htpp"}])],
        "service_without_backends:port_missing",
        "targetPort: htpp",
    ),
    "a backend's port": (
        [service(), ingress(port={"number": 81})],
        "route_not_served:backend_missing",
        "rules:",
    ),
    "scale": (
        vap(rule("deployments")),
        "admission_rule_bypassable:subresource_not_routed",
        "matchConstraints:",
    ),
}
HEALTHY = {
    "the filter is narrowed": [policy(), NO_FILTER],
    "the filters are elsewhere": [policy()],
    "operations on admission": [policy(ON_CREATE, existing=False), NO_FILTER],
    "another block is open": [policy(ON_CREATE, {})],
    "a webhook without pods": [webhooks.service(), hook(443)],
    "its Service is elsewhere": [hook(9443), service()],
    "a monitor": [service(), monitor("web")],
    "a monitor of a chart's Service": [service(), monitor("metrics", selects={"app": "other"})],
    "the plain and the TLS port": [service(), monitor("web", "web-tls")],
    "a sidecar's port": [workload(), monitor("http-envoy-prom", kind="PodMonitor")],
    "room": [replicas(2), budget(minAvailable=1)],
    "room by a share": [replicas(5), budget(minAvailable="80%")],
    "an autoscaler": [replicas(1), hpa(), budget(minAvailable=1)],
    "no replicas given": [workload(), budget(minAvailable=1)],
    "scaled to zero": [replicas(0), budget(minAvailable=1)],
    "a DaemonSet": [workload("DaemonSet"), budget(maxUnavailable=0)],
    "its workload is elsewhere": [budget(minAvailable=1), service(), ingress("other")],
    "scale is covered": vap(
        rule("deployments", "deployments/scale"),
        expression="!has(object.spec.replicas) || object.spec.replicas <= 3",
    ),
    "a lone Lease": [
        manifest("coordination.k8s.io/v1", "Lease", "a", "b", spec={"holderIdentity": "c"})
    ],
}


@pytest.mark.parametrize(("objects", "cause", "line"), FAULTS.values(), ids=FAULTS)
def test_a_fault_fails_the_run_at_the_line_of_its_field(objects, cause, line, tmp_path):
    checked = Checked(tmp_path, {"app.yaml": objects})
    assert (checked.code, checked.causes, checked.places) == (1, [cause], [("app.yaml", line)])


@pytest.mark.parametrize("objects", HEALTHY.values(), ids=HEALTHY)
def test_a_look_alike_passes(objects, tmp_path):
    checked = Checked(tmp_path, {"app.yaml": objects})
    assert (checked.code, checked.causes) == (0, [])


def test_one_line_says_what_was_judged_and_what_a_helm_release_hides(tmp_path):
    release = manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kyverno", "kyverno", spec={})
    coverage = Checked(tmp_path, {"a.yaml": [policy(), release]}).report["coverage"]
    for words in (
        "2 objects in 1 file",
        "for kyverno",
        "cluster: all of longhorn",
        "hide its resourceF",
    ):
        assert words in coverage
