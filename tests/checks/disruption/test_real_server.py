"""Budgets kept by the real controller manager. The eviction API is the oracle."""

import pytest

from tests.support.builders.kube import node, pod
from tests.support.builders.workloads import budget, workload
from tests.support.servers.exporter import blindspot
from tests.support.servers.kubelet import (
    causes_by_namespace,
    findings_later,
    pods_of,
    run_pods,
    set_ready,
)
from tests.support.servers.process import becomes

ALWAYS = {"unhealthyPodEvictionPolicy": "AlwaysAllow"}
# The replicas, how many of them are not ready, the budgets, and the cause.
SHAPES = {
    "room": (3, 0, [{"maxUnavailable": 1}], None),
    "single": (1, 0, [{"minAvailable": 1}], "allows_none"),
    "single-may-go": (1, 0, [{"maxUnavailable": 1}], None),
    "zero": (2, 0, [{"maxUnavailable": 0}], "allows_none"),
    "rounds-up": (3, 0, [{"minAvailable": "80%"}], "allows_none"),
    "rounds-up-too": (3, 0, [{"maxUnavailable": "10%"}], None),
    "no-limit": (2, 0, [{}], "allows_none"),
    "needs-none": (1, 0, [{"minAvailable": 0}], None),
    "two": (2, 0, [{"maxUnavailable": 1}, {"name": "b", "maxUnavailable": 1}], "overlapping"),
    "one-broken": (3, 1, [{"maxUnavailable": 1}], "unhealthy_pods"),
    "one-broken-of-two": (4, 1, [{"maxUnavailable": 2}], None),
    "all-broken": (2, 2, [{"maxUnavailable": 1}], "unhealthy_pods"),
    "all-broken-may-go": (2, 2, [{"maxUnavailable": 1} | ALWAYS], None),
    "other-pods": (1, 0, [{"minAvailable": 1, "selects": {"app": "db"}}], "no_pods_selected"),
    "at-zero": (0, 0, [{"minAvailable": 1}], None),
}


def may_evict(kube, subject):
    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {}}
    eviction["metadata"]["name"] = subject["metadata"]["name"]
    return kube.request("POST", f"{kube.path_of(subject)}/eviction?dryRun=All", eviction)[0] == 201


def wait_for_budgets(kube, namespace, healthy):
    def counts():
        listed = kube.list("policy/v1", "PodDisruptionBudget", namespace)
        return {
            (b["status"].get("observedGeneration"), b["status"]["currentHealthy"]) for b in listed
        }

    becomes(counts, {(1, healthy)})


@pytest.fixture(scope="module")
def staged(module_plane):
    """Each shape has a namespace and a node of its name."""
    kube = module_plane.kube
    module_plane.start_controller_manager("--leader-elect=false", "--kube-api-qps=200")
    for name, (replicas, *_) in SHAPES.items():
        kube.apply(node(name), workload(namespace=name, spec={"replicas": replicas}))
        kube.patch(node(name), {"spec": {"taints": None}})
    for name, (replicas, broken, budgets, cause) in SHAPES.items():
        for each in run_pods(kube, name, replicas, [name])[:broken]:
            set_ready(kube, each, ready=False)
        kube.apply(*(budget(namespace=name, **spec) for spec in budgets))
        wait_for_budgets(kube, name, 0 if cause == "no_pods_selected" else replicas - broken)
    return module_plane


def refusing(kube):
    return {name for name in SHAPES if not all(may_evict(kube, p) for p in pods_of(kube, name))}


def explain(plane, *arguments):
    return blindspot("explain", "drain", *arguments, f"--kubeconfig={plane.admin_kubeconfig}")


def test_a_budget_blocks_exactly_when_the_api_refuses_an_eviction(staged):
    findings = findings_later(staged, "disruption")
    assert causes_by_namespace(findings) == {n: {c} for n, (*_, c) in SHAPES.items() if c}
    blocking = (f for f in findings if f["finding"] == "budget_blocks_drain")
    assert {f["object"]["namespace"] for f in blocking} == refusing(staged.kube)


def test_explain_drain_agrees_with_the_eviction_api(staged):
    codes = {name: explain(staged, name).returncode for name in SHAPES}
    refused = refusing(staged.kube)
    assert codes == {name: int(name in refused) for name in SHAPES}


@pytest.mark.parametrize("flags", [[], ["--force"], ["--force", "--delete-emptydir-data"]])
def test_explain_drain_agrees_with_kubectl(staged, flags):
    spec = {"nodeName": "bare", "volumes": [{"name": "scratch", "emptyDir": {}}]}
    if not staged.kube.get("v1", "Node", "bare"):
        staged.kube.apply(node("bare"), pod("a", "bare", spec=spec))
    drained = staged.kubectl(
        "drain", "bare", "--dry-run=server", "--timeout=1s", *flags, check=False
    )
    assert explain(staged, "bare", *flags).returncode == drained.returncode == int(len(flags) < 2)


def test_one_more_replica_opens_the_budget(staged):
    kube = staged.kube
    kube.patch(workload(namespace="single"), {"spec": {"replicas": 2}})
    pods = run_pods(kube, "single", 2, ["room"])
    becomes(lambda: [may_evict(kube, each) for each in pods], [True] * 2)
    assert "single" not in causes_by_namespace(findings_later(staged, "disruption"))
