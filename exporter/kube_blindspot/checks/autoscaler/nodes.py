"""Turns the verdict on one node into its finding and its share of the waste."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from kube_blindspot.checks.autoscaler import findings
from kube_blindspot.checks.autoscaler.assessment import Assessment
from kube_blindspot.checks.autoscaler.settings import AutoscalerSettings, instance_type
from kube_blindspot.checks.autoscaler.storage import (
    instance_manager,
    instance_manager_fix,
    last_replica_warning,
)
from kube_blindspot.checks.autoscaler.surplus import outcome_of
from kube_blindspot.checks.autoscaler.utilization import load_of
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.kube.nodes import NODES, Node
from kube_blindspot.model.facts import ReplicasOnNode
from kube_blindspot.model.results import Cause, Finding, Result, Sample, Unjudged, merge_causes
from kube_blindspot.systems.node_pools.pools import Pool, autoscaled_pool
from kube_blindspot.text import counted


def node_names(cluster: Cluster) -> Iterable[str]:
    return map(itemgetter(1), cluster.table(NODES).keys())


def compute_load(cluster: Cluster, name: str) -> tuple[()]:
    """Gives each node's load a step of its own: the first blocked node asks for all at once."""
    load_of(cluster, name)
    return ()


def judge_node(cluster: Cluster, name: str) -> Iterator[Result]:
    verdict = outcome_of(cluster, name)
    for decision in verdict.decisions:
        if decision.unjudged:
            yield Unjudged(decision.unjudged, f"Node/{name}", decision.detail)
    if verdict.finding is None:
        return
    nodes, pool = cluster.table(NODES), autoscaled_pool(cluster, name)
    node = nodes.get(("", name))
    if node is None or pool is None:
        return
    causes = causes_of(cluster, name, verdict)
    by_longhorn = any(map(instance_manager, verdict.blockers))
    yield Finding(
        verdict.finding,
        nodes.ref(node),
        _summary(name, pool, verdict, len(causes)),
        causes,
        since=verdict.since,
        follows_from=frozenset([ReplicasOnNode(name)] if by_longhorn else []),
    )
    if verdict.since:
        yield findings.UNREMOVABLE_SECONDS.sample(verdict.since, name, pool.name)
    yield from _waste(cluster, node, pool)


def causes_of(cluster: Cluster, name: str, verdict: Assessment) -> tuple[Cause, ...]:
    """One per cause and culprit, the deliberate ones first."""
    warning = last_replica_warning(cluster, name) if verdict.blockers else ""
    causes = []
    for blocker in sorted(verdict.blockers, key=lambda blocker: not blocker.deliberate):
        cause = blocker.cause
        if warning:
            cause = cause.advising(warning)
        elif pod := instance_manager(blocker):
            cause = cause.advising(instance_manager_fix(cluster, pod))
        causes.append(cause)
    return merge_causes(causes)


def _summary(name: str, pool: Pool, verdict: Assessment, count: int) -> str:
    """Without the utilization, or every pod that comes and goes would change the finding."""
    if verdict.finding is findings.REMOVAL_STUCK:
        return f"{name} was chosen for removal from {pool}, and does not go."
    if verdict.leaving:
        return f"{name} is being drained from {pool}, and a pod holds that up on purpose."
    how = (
        "on purpose"
        if verdict.finding is findings.NODE_PINNED
        else f"by {counted(count, 'blocker')}"
    )
    return f"{name} is idle, but is kept in {pool} {how}."


def _price(cluster: Cluster, node: Node, pool: Pool) -> float | None:
    return cluster.settings(AutoscalerSettings).hourly_prices.of(node, pool.name)


def _waste(cluster: Cluster, node: Node, pool: Pool) -> Iterator[Sample]:
    load = load_of(cluster, node.name)
    if not isinstance(load, str):
        yield findings.STRANDED_CPU.sample(load.allocatable.get("cpu", 0) / 1000, pool.name)
        yield findings.STRANDED_MEMORY.sample(load.allocatable.get("memory", 0) / 1000, pool.name)
    if (price := _price(cluster, node, pool)) is not None:
        yield findings.STRANDED_COST.sample(price, pool.name)


def _by_instance_type(node: Node) -> tuple[str]:
    return (instance_type(node),)


def _same_labels(old: Node, new: Node) -> bool:
    return old.metadata.labels == new.metadata.labels


def pool_entries(cluster: Cluster) -> Iterator[tuple[str, bool]]:
    """Each pool's name, and whether a node of it has a price."""
    prices = cluster.settings(AutoscalerSettings).hourly_prices
    priced = {
        node.name
        for kind in prices.instance_types
        for node in cluster.table(NODES).where(_by_instance_type, kind, unless=_same_labels)
    }
    for name in node_names(cluster):
        if pool := autoscaled_pool(cluster, name):
            yield pool.name, pool.name in prices.pools or name in priced


def judge_pool(_: Cluster, entry: tuple[str, bool]) -> Iterator[Sample]:
    """A pool that wastes nothing reads 0."""
    pool, is_priced = entry
    yield findings.STRANDED_CPU.sample(0, pool)
    yield findings.STRANDED_MEMORY.sample(0, pool)
    if is_priced:
        yield findings.STRANDED_COST.sample(0, pool)
