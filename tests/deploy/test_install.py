"""Real installs into namespaces that enforce `restricted`, with real controllers."""

import json

import pytest

from tests.support.builders.kube import crd, manifest
from tests.support.incidents.autoscaler import AUTOSCALER_POD, NODE, NODES
from tests.support.rendering import (
    CHART,
    EVERY_COMPONENT,
    EVERYTHING,
    KUSTOMIZE,
    MONITORED,
    NAME,
    helm,
    kustomize,
    overlay,
    render,
    run,
)
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes, eventually
from tests.support.upstream import upstream_crds

GROUP = "monitoring.coreos.com"
RESTRICTED = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}


@pytest.fixture(scope="module")
def cluster(module_plane):
    for kind in ("ServiceMonitor", "PrometheusRule"):
        minimal = crd(GROUP, kind, f"{kind.lower()}s", "v1")
        module_plane.kube.install(next(upstream_crds(GROUP, kind), minimal))
    module_plane.kube.apply(manifest("v1", "Namespace", "monitoring", labels=RESTRICTED))
    module_plane.start_controller_manager()
    return module_plane


@pytest.fixture
def release(cluster):
    """Installs or upgrades one release, and uninstalls it after the test."""
    installed = set()

    def install(values, namespace="monitoring"):
        where = f"--kubeconfig={cluster.admin_kubeconfig}", f"--namespace={namespace}"
        done = helm("upgrade", "--install", NAME, CHART, *where, values=values)
        assert done.returncode == 0, done.stderr
        installed.add(where)

    yield install
    for where in installed:
        assert run("helm", "uninstall", NAME, *where).returncode == 0


def pods(cluster, namespace="monitoring", app=NAME):
    return [
        pod
        for pod in cluster.kube.list("v1", "Pod", namespace)
        if pod["metadata"].get("labels", {}).get("app.kubernetes.io/name") == app
    ]


def test_the_notes_warn_of_an_install_that_would_never_alert(cluster):
    def notes(values):
        where = f"--kubeconfig={cluster.admin_kubeconfig}"
        done = helm("install", NAME, CHART, where, "--dry-run=server", values=values)
        assert done.returncode == 0, done.stderr
        return done.stdout.rpartition("\nNOTES:")[2]

    for kind in ("ServiceMonitor", "PrometheusRule"):
        assert f"the {kind} has no `release` label" in notes(MONITORED)
    assert "raises no alerts" in notes({})
    labelled = MONITORED | {"prometheusRelease": "stack"}
    assert "WARNING" not in notes(labelled)
    assert "sent twice" in notes(labelled | {"alertmanager": {"urls": ["http://alerts"]}})


def test_the_chart_installs_and_upgrades_and_the_namespace_does_enforce(cluster, release):
    release({})
    becomes(lambda: len(pods(cluster)), 1)
    release(EVERYTHING)
    eventually(lambda: "--tls-cert-file" in json.dumps(pods(cluster)))
    strictly = "--server-side", "--dry-run=server", "--validate=strict", "--warnings-as-errors"
    cluster.kubectl("apply", *strictly, "--force-conflicts", "-f-", input=render(EVERYTHING).text)
    release({"securityContext": {"allowPrivilegeEscalation": True}})
    deployment = "apps/v1", "Deployment", NAME, "monitoring"
    eventually(lambda: "violates PodSecurity" in json.dumps(cluster.kube.get(*deployment)))


@pytest.mark.parametrize("example", ["", "kube-prometheus-stack", "alertmanager-sidecar"])
def test_kustomize_output_is_accepted_and_its_pod_admitted(cluster, example, tmp_path):
    if example:
        manifests = kustomize(KUSTOMIZE / "examples" / example)
    else:
        manifests = overlay(tmp_path, *EVERY_COMPONENT)
    app = manifests.pod["metadata"]["labels"]["app.kubernetes.io/name"]
    becomes(lambda: pods(cluster, app=app), [])
    strictly = "--validate=strict", "--warnings-as-errors"
    # Client-side, which also proves that the copy in the annotation is not too long.
    cluster.kubectl("apply", *strictly, "-f-", input=manifests.text)
    eventually(lambda: pods(cluster, app=app))
    cluster.kubectl("delete", "-f-", input=manifests.text)


def test_we_are_not_one_of_our_own_findings(cluster, release):
    """In kube-system, the hardest place, with a budget, on an idle node of an autoscaled pool."""

    def findings():
        done = blindspot("check", f"--kubeconfig={cluster.admin_kubeconfig}", "-ojson")
        report = json.loads(done.stdout)
        assert report["checks"]["autoscaler"]["state"] == "active"
        return {cause["cause"] for found in report["findings"] for cause in found["causes"]}

    def run_on_the_idle_node():
        for pod in eventually(lambda: pods(cluster, "kube-system")):
            binding = {"metadata": {"name": pod["metadata"]["name"]}, "target": {"name": NODE}}
            cluster.kube.must("POST", f"{cluster.kube.path_of(pod)}/binding", binding)
            status = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
            cluster.kube.patch(pod, {"status": status}, "/status")

    cluster.kube.apply(*NODES, AUTOSCALER_POD)
    release(EVERYTHING | {"replicas": 1}, "kube-system")
    run_on_the_idle_node()
    budget = "policy/v1", "PodDisruptionBudget", NAME, "kube-system"
    becomes(lambda: cluster.kube.get(*budget)["status"]["disruptionsAllowed"], 1)
    assert findings() == set()

    # The same pod is found once it does hold the node.
    pinned = {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}
    cluster.kube.patch(pods(cluster, "kube-system")[0], {"metadata": {"annotations": pinned}})
    assert findings() == {"not_safe_to_evict"}
