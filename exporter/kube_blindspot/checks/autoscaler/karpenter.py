"""Karpenter's rules: only its own annotation and budgets block, but on more kinds of pod."""

from collections.abc import Iterator

from kube_blindspot.checks.autoscaler.blockers import (
    Blocker,
    annotated_node,
    exhausted_budget,
    overlapping_budgets,
    pod_blocker,
)
from kube_blindspot.checks.autoscaler.roles import must_move
from kube_blindspot.cluster.view import Cluster, is_older
from kube_blindspot.durations import parse_duration
from kube_blindspot.kube.budgets import always_allows, budgets_of
from kube_blindspot.kube.nodes import Node, Taint
from kube_blindspot.kube.pods import PODS, Pod, by_node, is_mirror, owner_kind, same_footprint
from kube_blindspot.kube.scheduling import tolerates
from kube_blindspot.systems.node_pools.pools import KARPENTER_POOL_LABEL, NODE_POOLS

DISRUPTED_TAINT = Taint("karpenter.sh/disrupted", effect="NoSchedule")
_DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt"


def why_not_consolidated(cluster: Cluster, node: Node) -> str:
    """Why Karpenter would keep the node even with no blocker; empty if it would not."""
    labels = node.metadata.labels
    if "karpenter.sh/registered" in labels and "karpenter.sh/initialized" not in labels:
        return "Karpenter has not initialized the node yet"
    node_pool = cluster.table(NODE_POOLS).get(("", labels[KARPENTER_POOL_LABEL]))
    if node_pool is None:
        return ""
    pods = cluster.table(PODS).where(by_node, node.name, unless=same_footprint)
    is_empty = not any(must_move(pod) and not pod.finished for pod in pods)
    disruption = node_pool.spec.disruption
    if disruption.consolidate_after == "Never":
        return "its NodePool has consolidateAfter: Never"
    if disruption.consolidation_policy == "WhenEmpty" and not is_empty:
        return "its NodePool removes only empty nodes"
    reason = "Empty" if is_empty else "Underutilized"
    for budget in disruption.budgets:
        applies = not budget.schedule and (not budget.reasons or reason in budget.reasons)
        if applies and budget.nodes in (0, "0", "0%"):
            return "its NodePool has a permanent disruption budget of 0 nodes"
    return ""


def disruption_blockers(cluster: Cluster, node: Node, pods: list[Pod]) -> Iterator[Blocker]:
    yield from annotated_node(cluster, node, "do_not_disrupt", _DO_NOT_DISRUPT)
    for pod in pods:
        if pod.deleting:
            continue
        if _is_protected(cluster, pod):
            value = pod.metadata.annotations[_DO_NOT_DISRUPT]
            message = f"The pod is annotated {_DO_NOT_DISRUPT}: {value}."
            fix = "If it can bear a restart, remove the annotation from its template."
            yield pod_blocker(cluster, pod, "do_not_disrupt", message, fix)
        if not is_drained(pod):
            continue
        budgets = budgets_of(cluster, pod)
        for budget in budgets:
            if budget.exhausted and not always_allows(budget, pod):
                yield exhausted_budget(cluster, budget, pod)
        yield from overlapping_budgets(cluster, budgets, pod)


def is_drained(pod: Pod) -> bool:
    """Any other pod stays to the end: a drain neither evicts it nor waits for it."""
    return not (is_mirror(pod) or owner_kind(pod) == "Node" or tolerates(pod, DISRUPTED_TAINT))


def _is_protected(cluster: Cluster, pod: Pod) -> bool:
    value = pod.metadata.annotations.get(_DO_NOT_DISRUPT)
    if value is None or value == "true":
        return value is not None
    try:
        return not is_older(cluster, pod.status.start_time, parse_duration(value))
    except ValueError:
        return False
