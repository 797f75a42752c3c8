"""The incident and its later stages, with budgets kept by the real controller manager."""

import shlex

from tests.support.builders.autoscaler import DELETING, SAFE, STUCK, UNREMOVABLE, tainted
from tests.support.builders.kube import merged
from tests.support.builders.longhorn import API, CRDS, NAMESPACE, replica, setting
from tests.support.incidents.autoscaler import (
    BUDGET,
    CULPRITS,
    INSTANCE_MANAGER,
    NAME,
    NODE,
    OBJECTS,
    stage,
)
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes, eventually

SETTING = "kubernetes-cluster-autoscaler-enabled"
POD, PDB = CULPRITS


def causes(exporter, finding=UNREMOVABLE):
    found = exporter.findings(finding)
    return sorted((cause["cause"], cause["culprit"]) for f in found for cause in f["causes"])


def fixes(exporter):
    return [cause["fix"] for found in exporter.findings() for cause in found["causes"]]


def test_the_staged_incident_is_reported_explained_and_outlives_a_restart(plane, serve):
    expected = stage(plane)
    exporter = serve(plane.admin_kubeconfig, "--checks=autoscaler")
    becomes(lambda: {found["finding"] for found in exporter.findings()}, expected)
    since = exporter.findings()[0]["since"]
    [age] = exporter.metric("autoscaler_node_unremovable_seconds", node=NODE, pool="idle")
    exporter.terminate()
    exporter.start()
    becomes(lambda: [found["since"] for found in exporter.findings()], [since])
    assert exporter.metric("autoscaler_node_unremovable_seconds", node=NODE)[0] > age
    assert exporter.metric("autoscaler_stranded_cpu_cores", pool="idle") == [4]
    explained = blindspot("explain", "node", NODE, f"--kubeconfig={plane.admin_kubeconfig}")
    assert explained.returncode == 0, explained.stderr
    assert all(culprit in explained.stdout for culprit in CULPRITS)


def test_the_pod_then_its_budget_then_the_last_replica(plane, serve, running):
    kube = plane.kube
    kube.install(*CRDS)
    kube.apply(*OBJECTS[:-1], merged(BUDGET, {"status": None}), setting(SETTING, "false"))
    # No garbage collector: nothing here serves the pod's owner.
    running(
        plane.start_controller_manager(
            "--leader-elect=false", "--controllers=-garbage-collector-controller"
        )
    )

    def budget_status():
        return kube.get("policy/v1", "PodDisruptionBudget", NAME, NAMESPACE)["status"]

    def evict():
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": NAME}}
        path = f"{kube.path_of(INSTANCE_MANAGER)}/eviction?dryRun=All"
        return kube.request("POST", path, eviction)[0]

    becomes(lambda: budget_status()["currentHealthy"], 1)
    exporter = serve(plane.admin_kubeconfig, "--checks=autoscaler")
    everything = [("local_storage", POD), ("not_replicated", POD), ("pdb", PDB)]
    becomes(lambda: causes(exporter), everything)
    plane.kubectl(*shlex.split(fixes(exporter)[0].splitlines()[0].partition(": ")[2])[1:])
    assert kube.get(API, "Setting", SETTING, NAMESPACE)["value"] == "true"

    kube.patch(INSTANCE_MANAGER, {"metadata": {"annotations": SAFE}})
    becomes(lambda: causes(exporter), [("pdb", PDB)])
    assert evict() == 429
    assert exporter.findings()[0]["since"] == budget_status()["conditions"][0]["lastTransitionTime"]

    kube.apply(replica("orders", NODE))
    eventually(lambda: "last healthy replica of orders" in fixes(exporter)[0])

    kube.patch(OBJECTS[0], {"spec": tainted(DELETING, NODE, days=1)["spec"]})
    eventually(lambda: ("pdb", PDB) in causes(exporter, STUCK))
    assert causes(exporter) == []
    assert all("Do not remove this blocker" in fix for fix in fixes(exporter))

    kube.patch(OBJECTS[0], {"spec": {"taints": []}})
    kube.patch(BUDGET, {"spec": {"minAvailable": 0}})
    becomes(exporter.findings, [])
    assert (evict(), exporter.state("autoscaler")) == (201, "active")
