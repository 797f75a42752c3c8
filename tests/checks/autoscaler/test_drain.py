"""The drain rules. The first two tables restate the cases of the autoscaler's own tests."""

import pytest

from tests.support.builders.autoscaler import (
    IDLE,
    MIRROR,
    NOT_SAFE,
    PINNED,
    PREFIX,
    SAFE,
    SCRATCH,
    UNREMOVABLE,
    bare,
    budget,
    cause_names,
    controller,
    host,
    judge,
    last_step,
    watch,
    workload,
)
from tests.support.builders.kube import ago, merged

YOUNG = {"creationTimestamp": ago(minutes=10)}
TWO_VOLUMES = {"volumes": [*SCRATCH["volumes"], {"name": "logs", "hostPath": {"path": "/logs"}}]}
UNREADY = {"conditions": [{"type": "Ready", "status": "False"}]}
ON_COMPLETION = {PREFIX + "safe-to-evict": "on-completion"}
KINDS = ("ReplicationController", "ReplicaSet", "Job", "StatefulSet", "DaemonSet")


def system(**changes):
    return workload(namespace="kube-system", **changes)


def waiving(volumes):
    return workload(spec=TWO_VOLUMES, annotations={PREFIX + "safe-to-evict-local-volumes": volumes})


def terminating(grace, **age):
    return bare(
        metadata={"deletionTimestamp": ago(**age)}, spec={"terminationGracePeriodSeconds": grace}
    )


def selecting(selector):
    return merged(merged(budget(), {"spec": {"selector": None}}), {"spec": {"selector": selector}})


DRAINABLE = {
    **{f"a pod of a {kind}": [workload(owner=kind), controller(kind)] for kind in KINDS},
    "a mirror pod": [bare(annotations=MIRROR, namespace="kube-system", spec=SCRATCH)],
    "a custom DaemonSet's annotated pod": [
        workload(owner="x.io/v1/Agent", annotations={PREFIX + "daemonset-pod": "true"})
    ],
    "a DaemonSet pod with every other blocker": [
        workload(owner="DaemonSet", annotations=NOT_SAFE, spec=SCRATCH),
        budget(),
    ],
    "a claim": [
        workload(spec={"volumes": [{"name": "d", "persistentVolumeClaim": {"claimName": "d"}}]})
    ],
    "an emptyDir in memory": [
        workload(spec={"volumes": [{"name": "d", "emptyDir": {"medium": "Memory"}}]})
    ],
    "local volumes that are all waived": [waiving("scratch,logs")],
    "a budget with room": [workload(), budget(allowed=1)],
    "a budget without a selector": [workload(), selecting(None)],
    "a budget of another namespace": [workload(), budget(namespace="other")],
    "a budget of other pods": [workload("other"), budget()],
    "a failed pod": [bare(status={"phase": "Failed"})],
    "a succeeded pod": [bare(status={"phase": "Succeeded"})],
    "a pod terminating past its grace": [terminating(0, seconds=60)],
    "a bare pod that is safe to evict": [bare(annotations=SAFE)],
    "a system pod that is safe to evict": [system(annotations=SAFE, metadata=YOUNG)],
    "local storage that is safe to evict": [workload(annotations=SAFE, spec=SCRATCH)],
    "a system pod under a budget": [system(metadata=YOUNG), budget("b", "kube-system", allowed=1)],
    "a system pod over an hour old": [system(annotations=NOT_SAFE, spec=SCRATCH)],
    "an expendable pod": [bare(annotations=NOT_SAFE, spec={"priority": -11})],
}


@pytest.mark.parametrize("objects", DRAINABLE.values(), ids=DRAINABLE)
def test_does_not_block(objects):
    judged = judge(*objects)
    assert judged.findings() == []
    assert last_step(judged)[0] == "stays too long"


BLOCKING = {
    "a bare pod": ([bare()], "not_replicated"),
    "a custom controller": ([workload(owner="x.io/v1/Cluster")], "not_replicated"),
    "a young system pod": ([system(metadata=YOUNG)], "kube_system_pod"),
    "a system pod that the budget misses": (
        [system(name="dns", metadata=YOUNG), budget("b", "kube-system", allowed=1)],
        "kube_system_pod",
    ),
    "a system pod with a budget elsewhere": (
        [system(metadata=YOUNG), budget(allowed=1)],
        "kube_system_pod",
    ),
    "an emptyDir": ([workload(spec=SCRATCH)], "local_storage"),
    "one volume of two waived": ([waiving("scratch")], "local_storage"),
    "a waiver with a space": ([waiving("scratch, logs")], "local_storage"),
    "an empty waiver": ([waiving("")], "local_storage"),
    "an exhausted budget": ([workload(), budget()], "pdb"),
    "a budget that selects everything": ([workload(), selecting({})], "pdb"),
    "a budget that selects by expression": (
        [workload(), selecting({"matchExpressions": [{"key": "app", "operator": "Exists"}]})],
        "pdb",
    ),
    "a budget that would let an unready pod go": (
        [workload(status=UNREADY), budget(spec={"unhealthyPodEvictionPolicy": "AlwaysAllow"})],
        "pdb",
    ),
    "not safe to evict": ([workload(annotations=NOT_SAFE)], "not_safe_to_evict"),
    "a pod within a long grace": ([terminating(600, minutes=5)], "not_replicated"),
    "a pod with an absurd grace": ([terminating(10**18, minutes=5)], "not_replicated"),
    "a pod at the priority cutoff": ([bare(spec={"priority": -10})], "not_replicated"),
    "safe-to-evict in capitals": (
        [bare(annotations={PREFIX + "safe-to-evict": "True"})],
        "not_replicated",
    ),
    **{
        f"a missing {kind}": (
            [workload(owner=kind, annotations=SAFE), controller(kind, "other")],
            "controller_not_found",
        )
        for kind in KINDS
    },
}


@pytest.mark.parametrize(("objects", "cause"), BLOCKING.values(), ids=BLOCKING)
def test_blocks(objects, cause):
    assert cause_names(judge(*objects)) == [cause]


def test_every_blocker_of_every_pod_is_named_at_once_and_a_deliberate_one_pins():
    judged = judge(
        bare(annotations=NOT_SAFE, spec=SCRATCH),
        budget(),
        system(name="dns", metadata=YOUNG),
        host(IDLE, annotations={PREFIX + "scale-down-disabled": "true"}),
    )
    assert judged.only()["finding"] == PINNED
    assert judged.causes() == [
        ("kube_system_pod", "Pod/kube-system/dns"),
        ("local_storage", "Pod/default/app"),
        ("not_replicated", "Pod/default/app"),
        ("not_safe_to_evict", "Pod/default/app"),
        ("pdb", "PodDisruptionBudget/default/app"),
        ("scale_down_disabled", f"Node/{IDLE}"),
    ]


@pytest.mark.parametrize("version", ["v1.27.1", "v1.28.7", "v1.29.0", "v1.36.1", None])
def test_safe_to_evict_does_not_hide_a_budget_from_us(version):
    judged = judge(bare(annotations=SAFE), budget(), version=version)
    assert judged.causes(UNREMOVABLE) == [("pdb", "PodDisruptionBudget/default/app")]
    is_hidden = version is None or version >= "v1.29"
    assert ("hides the budget" in judged.only()["causes"][0]["message"]) == is_hidden


@pytest.mark.parametrize(
    ("status", "changes", "causes"),
    [
        ({"phase": "Pending"}, {}, []),
        (UNREADY, {}, []),
        (UNREADY, {"status": {"currentHealthy": 0}}, ["pdb"]),
        (
            UNREADY,
            {
                "status": {"currentHealthy": 0},
                "spec": {"unhealthyPodEvictionPolicy": "AlwaysAllow"},
            },
            [],
        ),
    ],
)
def test_a_hidden_budget_blocks_only_if_eviction_would_fail(status, changes, causes):
    assert cause_names(judge(bare(annotations=SAFE, status=status), budget(**changes))) == causes


def test_two_budgets_block_although_both_have_room():
    judged = judge(workload(), budget("one", allowed=1), budget("two", allowed=1))
    assert judged.causes() == [("pdb", f"PodDisruptionBudget/default/{n}") for n in ("one", "two")]


def test_a_budget_over_several_pods_is_one_cause():
    judged = judge(workload(), workload("twin", labels={"app": "app"}), budget())
    assert cause_names(judged) == ["pdb"]


FOREIGN_SET = [workload(owner="x.io/v1/StatefulSet"), controller("StatefulSet", "other")]
FOREIGN_DAEMON = [workload(owner="x.io/v1/DaemonSet"), controller("DaemonSet", "other")]


@pytest.mark.parametrize(
    ("objects", "version", "causes"),
    [
        ([system()], "v1.32.7", ["kube_system_pod"]),
        ([system()], "v1.33.0", []),
        ([workload(annotations=ON_COMPLETION)], "v1.35.2", []),
        ([bare(annotations=ON_COMPLETION)], "v1.35.2", ["not_replicated"]),
        ([bare(annotations=ON_COMPLETION)], "v1.36.0", ["on_completion"]),
        (FOREIGN_SET, "v1.29.5", ["controller_not_found"]),
        (FOREIGN_SET, "v1.31.2", ["controller_not_found"]),
        (FOREIGN_SET, "v1.31.3", []),
        (FOREIGN_SET, "v1.33.0", []),
        (FOREIGN_DAEMON, "v1.29.5", ["controller_not_found"]),
        (FOREIGN_DAEMON, "v1.30.0", []),
    ],
)
def test_the_rules_follow_the_version(objects, version, causes):
    assert cause_names(judge(*objects, version=version)) == causes


@pytest.mark.parametrize(
    ("objects", "flag", "causes"),
    [
        ([workload(spec=SCRATCH)], "--skip-nodes-with-local-storage=false", []),
        ([system(metadata=YOUNG)], "--skip-nodes-with-system-pods=0", []),
        ([workload(owner="x.io/v1/Db")], "--skip-nodes-with-custom-controller-pods=false", []),
        ([bare()], "--skip-nodes-with-custom-controller-pods=false", ["not_replicated"]),
        ([system()], "--blocking-system-pod-distruption-timeout=72h", ["kube_system_pod"]),
        ([bare(spec={"priority": 0})], "--expendable-pods-priority-cutoff=1", []),
        ([workload(), controller("ReplicaSet")], "--min-replica-count=4", ["min_replicas"]),
        ([workload(), controller("ReplicaSet")], "--min-replica-count=3", []),
    ],
)
def test_the_rules_follow_the_flags(objects, flag, causes):
    assert cause_names(judge(*objects, flags=[flag])) == causes


def test_an_unknown_kind_proves_nothing_missing_and_hides_nothing_proven():
    judged = judge(system(metadata=YOUNG), budgets=False)
    assert (judged.findings(), judged.unjudged()) == ([], [("budgets_unknown", f"Node/{IDLE}")])
    assert cause_names(judge(system(metadata=YOUNG), bare(), budgets=False)) == ["not_replicated"]
    assert judge(workload(), merged(budget(), {"status": None})).findings() == []


def test_a_system_pod_stops_blocking_by_time_alone():
    watched = watch(system(metadata=YOUNG))
    assert watched.names(UNREMOVABLE) == [IDLE]
    watched.advance(minutes=51)
    assert watched.names(UNREMOVABLE) == []
