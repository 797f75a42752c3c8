"""What the real controller manager cannot be made to show."""

import pytest

from kube_blindspot.checks.disruption.check import DISRUPTION
from tests.support.builders.kube import ago, node
from tests.support.builders.workloads import (
    BY_OPERATOR,
    NO_WORKLOADS,
    WEB,
    budget,
    owned_by,
    replica,
    workload,
)
from tests.support.judging import Judged

CLOSED = {"minAvailable": 1, "counts": (1, 1, 1)}
PRIMARY = WEB | {"role": "primary"}


def judge(*objects):
    return Judged(DISRUPTION, [*NO_WORKLOADS, workload("StatefulSet"), *objects])


def cordoned(**since):
    key = "node.kubernetes.io/unschedulable"
    taint = {"key": key, "effect": "NoSchedule", "timeAdded": ago(**since)}
    return node("a", spec={"unschedulable": True, "taints": [taint]})


@pytest.mark.parametrize(
    "objects",
    [
        [budget(metadata=BY_OPERATOR, **CLOSED), replica()],
        [budget(**CLOSED), replica(metadata=BY_OPERATOR)],
        [budget(selects=PRIMARY, **CLOSED), replica(labels=PRIMARY)],
    ],
    ids=["its budget", "its pods", "its label"],
)
def test_an_operator_has_an_hour_after_the_cordon(objects):
    waiting = judge(*objects, cordoned(minutes=50))
    assert (waiting.findings(), [r for r, _ in waiting.unjudged()]) == ([], ["operator_yields"])
    [cause] = judge(*objects, cordoned(minutes=70)).only()["causes"]
    assert "Do not delete the budget" in cause["fix"]
    assert "maxUnavailable: 1" not in cause["fix"]


@pytest.mark.parametrize(
    "changes",
    [{"metadata": owned_by("DaemonSet", "web")}, {"status": {"phase": "Pending"}}],
    ids=["a daemon", "pending"],
)
def test_pods_that_a_drain_does_not_ask_about(changes):
    assert judge(budget(**CLOSED), budget("b", **CLOSED), replica(**changes)).findings() == []


def test_a_status_of_an_earlier_spec_proves_nothing():
    judged = judge(budget(metadata={"generation": 2}, **CLOSED), replica())
    assert (judged.findings(), [r for r, _ in judged.unjudged()]) == ([], ["status_outdated"])


def test_a_replica_that_is_missing_is_not_the_fault_of_the_limit():
    judged = judge(budget(**CLOSED), replica(), workload("StatefulSet", spec={"replicas": 2}))
    assert [cause for cause, _ in judged.causes()] == ["unhealthy_pods"]


def test_one_long_broken_pod_does_not_make_a_rollout_a_finding():
    pods = replica("a", ready=False), replica("b", ready=False, since=ago(minutes=1)), replica("c")
    assert judge(budget(maxUnavailable=2, counts=(1, 1, 3)), *pods).findings() == []


def test_a_budget_on_one_replica_does_not_miss_the_others():
    one = WEB | {"statefulset.kubernetes.io/pod-name": "web-0"}
    three = workload("StatefulSet", spec={"replicas": 3})
    judged = judge(budget(selects=one, **CLOSED), replica(labels=one), three)
    assert [cause for cause, _ in judged.causes()] == ["allows_none"]


@pytest.mark.parametrize(
    ("limit", "owner"),
    [
        (CLOSED, owned_by("Job", "web", "batch/v1")),
        ({"maxUnavailable": 1, "counts": (1, 1, 0)}, {"ownerReferences": None}),
    ],
)
def test_pods_without_a_scale_are_not_told_to_use_max_unavailable(limit, owner):
    [cause] = judge(budget(**limit), replica(metadata=owner)).only()["causes"]
    assert "a number as minAvailable" in cause["fix"]
