"""Walks one node through the autoscaler's questions, the cheap ones first."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from kube_blindspot.checks.autoscaler.blockers import Blocker
from kube_blindspot.checks.autoscaler.drain import drain_blockers, needs_unknown_budgets
from kube_blindspot.checks.autoscaler.findings import NODE_PINNED, NODE_UNREMOVABLE, REMOVAL_STUCK
from kube_blindspot.checks.autoscaler.health import is_paused
from kube_blindspot.checks.autoscaler.karpenter import (
    disruption_blockers,
    is_drained,
    why_not_consolidated,
)
from kube_blindspot.checks.autoscaler.options import Options, options_of, stricter_guesses
from kube_blindspot.checks.autoscaler.placement import unplaceable_pod
from kube_blindspot.checks.autoscaler.removal import (
    Removal,
    is_between_attempts,
    is_in_grace,
    overdue,
    removal_of,
)
from kube_blindspot.checks.autoscaler.roles import must_move, visible_pods
from kube_blindspot.checks.autoscaler.utilization import GPU_RESOURCES, load_of
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.durations import earliest, format_duration, latest
from kube_blindspot.kube.devices import RESOURCE_SLICES, slices_by_node
from kube_blindspot.kube.nodes import NODES, Node
from kube_blindspot.kube.pods import Pod
from kube_blindspot.kube.scheduling import is_ready
from kube_blindspot.model.results import FindingType
from kube_blindspot.systems.node_pools.pools import Manager, Pool, group_members, pool_of
from kube_blindspot.text import counted, some_of

_CHOSEN = "chosen for removal"


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Decision:
    question: str
    answer: Answer
    detail: str
    unjudged: str = ""
    """The reason, for an unknown answer."""


@dataclass(frozen=True, slots=True)
class Assessment:
    decisions: tuple[Decision, ...]
    """Without a finding, the last one says why."""
    finding: FindingType | None = None
    blockers: tuple[Blocker, ...] = ()
    since: datetime | None = None
    leaving: bool = False
    """The autoscaler is draining the node, or has tainted it and we agree that it is idle."""


def assess(cluster: Cluster, node_name: str) -> Assessment:
    node, pool = cluster.table(NODES).get(("", node_name)), pool_of(cluster, node_name)
    if node is None or pool is None:
        detail = "no autoscaler group, Karpenter label or configured pool matches the node"
        return Assessment((Decision("autoscaled", Answer.NO, detail),))
    if pool.fixed:
        return Assessment((Decision("autoscaled", Answer.NO, f"{pool} has a fixed size"),))
    options = options_of(cluster, node_name)
    walk = _Walk(cluster, node, pool, options, removal_of(cluster, node, pool, options))
    finding = walk.finding()
    since = earliest(*(blocker.since for blocker in walk.blockers))
    return Assessment(
        tuple(walk.decisions),
        finding,
        tuple(walk.blockers),
        since and latest(since, node.metadata.creation_timestamp),
        any(decision.question == _CHOSEN for decision in walk.decisions),
    )


@derived()
def _member_count(cluster: Cluster, group: str) -> int:
    return len(group_members(cluster).get(group, ()))


def group_size(cluster: Cluster, pool: Pool) -> int:
    target = pool.group.target
    return _member_count(cluster, pool.group.name) if target is None else target


@dataclass
class _Walk:
    """Each question notes a decision, and returns whether the next is worth asking."""

    cluster: Cluster
    node: Node
    pool: Pool
    options: Options
    removal: Removal | None
    decisions: list[Decision] = field(default_factory=list)
    blockers: list[Blocker] = field(default_factory=list)

    def finding(self) -> FindingType | None:
        self._note("autoscaled", True, f"{self.pool}, according to {self.pool.evidence}")
        if self.removal and self.removal.draining:
            return self._drain_finding(self.removal)
        if not (self._enabled() and self._above_minimum() and self._idle()):
            return None
        if self.removal:
            self._note_chosen(self.removal)
            is_stuck = self._stuck(self.removal, self._find_blockers())
            return REMOVAL_STUCK if is_stuck and self._provable() else None
        if not (self._blocked() and self._fits() and self._provable()):
            return None
        if any(blocker.deliberate for blocker in self.blockers):
            return NODE_PINNED
        only_budgets = all(blocker.cause.cause == "pdb" for blocker in self.blockers)
        retrying = only_budgets and is_between_attempts(self.cluster, self.node, self.options)
        return REMOVAL_STUCK if retrying else NODE_UNREMOVABLE

    def _note(self, question: str, yes: bool, detail: str) -> bool:
        self.decisions.append(Decision(question, Answer.YES if yes else Answer.NO, detail))
        return yes

    def _unknown(self, question: str, reason: str, advice: str) -> bool:
        self.decisions.append(Decision(question, Answer.UNKNOWN, advice, reason))
        return False

    @property
    def _is_karpenter(self) -> bool:
        return self.pool.manager is Manager.KARPENTER

    @cached_property
    def _pods(self) -> list[Pod]:
        pods = visible_pods(self.cluster, self.node.name, self.options, readiness=True)
        return sorted(pods, key=lambda pod: pod.key)

    def _enabled(self) -> bool:
        if self._is_karpenter:
            obstacle = why_not_consolidated(self.cluster, self.node)
        elif self.node.deleting:
            obstacle = "the node is already being deleted"
        elif not self.options.scale_down_enabled:
            obstacle = "the autoscaler runs with --scale-down-enabled=false"
        elif not self.options.scale_down_unready_enabled and not is_ready(self.node):
            obstacle = "the node is unready, and --scale-down-unready-enabled is false"
        else:
            obstacle = ""
        return self._note("may scale down", not obstacle, obstacle or "nothing turns it off")

    def _above_minimum(self) -> bool:
        minimum = self.pool.group.min_size
        if minimum is None:
            # Left to `_provable`, so that busy and unblocked nodes are not counted as unjudged.
            return True
        size = group_size(self.cluster, self.pool)
        detail = f"the group has {counted(size, 'node')} and a minimum of {minimum}"
        return self._note("above minimum", size > minimum, detail)

    def _idle(self) -> bool:
        load = load_of(self.cluster, self.node.name)
        if isinstance(load, str):
            return self._unknown("idle", "unreadable_node", load)
        return self._note(
            "idle", load.idle, f"{load}; the threshold is {load.threshold * 100:.3g}%"
        )

    def _find_blockers(self) -> list[Blocker]:
        if self._is_karpenter:
            return list(disruption_blockers(self.cluster, self.node, self._pods))
        return list(drain_blockers(self.cluster, self.node, self._pods, self.options))

    def _blocked(self) -> bool:
        self.blockers = self._find_blockers()
        if self.blockers:
            culprits = {(b.cause.cause, b.cause.culprit) for b in self.blockers}
            return self._note("blocked", True, counted(len(culprits), "blocker"))
        if not self._is_karpenter and any(
            needs_unknown_budgets(self.cluster, pod, self.options) for pod in self._pods
        ):
            advice = "it has a kube-system pod, and PodDisruptionBudgets cannot be read"
            return self._unknown("blocked", "budgets_unknown", advice)
        if doubts := list(self._doubts()):
            return self._unknown("blocked", "setting_assumed", "; ".join(doubts))
        return self._note(
            "blocked", False, "nothing on it blocks; it goes if its pods fit elsewhere"
        )

    def _doubts(self) -> Iterator[str]:
        for cause, key, options in stricter_guesses(self.options):
            found = drain_blockers(self.cluster, self.node, self._pods, options)
            if culprits := [b.cause.culprit for b in found if b.cause.cause == cause]:
                yield f"{some_of(culprits)} may block ({cause}): set checks.autoscaler.{key}"

    def _fits(self) -> bool:
        question, movers = "pods fit elsewhere", list(filter(must_move, self._pods))
        if claimant := next((pod for pod in movers if pod.spec.resource_claims), None):
            advice = f"pod {claimant.namespace}/{claimant.name} claims devices"
            return self._unknown(question, "dynamic_resources", advice)
        try:
            unplaceable = unplaceable_pod(self.cluster, self.node.name)
        except ValueError as error:
            return self._unknown(question, "unreadable_node", str(error))
        if unplaceable:
            detail = f"no other node takes pod {unplaceable.namespace}/{unplaceable.name}"
            return self._note(question, False, detail)
        return self._note(question, True, f"there is room for {counted(len(movers), 'pod')}")

    def _provable(self) -> bool:
        if self.options.enable_dynamic_resource_allocation and self._has_devices():
            advice = "it has ResourceSlices, so its devices decide whether it is idle"
            return self._unknown("idle by its devices", "dynamic_resources", advice)
        if self._is_karpenter:
            return True
        if self.pool.group.min_size is None:
            advice = "give its pool a minSize under autoscaling.pools in the config"
            return self._unknown("above minimum", "unknown_minimum", advice)
        if is_paused(self.cluster):
            advice = "the autoscaler calls the cluster unhealthy and removes nothing meanwhile"
            return self._unknown("autoscaler at work", "cluster_unhealthy", advice)
        return True

    def _has_devices(self) -> bool:
        load = load_of(self.cluster, self.node.name)
        by_gpu = not isinstance(load, str) and load.resource in GPU_RESOURCES
        slices = self.cluster.table(RESOURCE_SLICES)
        return not by_gpu and bool(slices.where(slices_by_node, self.node.name))

    def _note_chosen(self, removal: Removal) -> None:
        self._note(_CHOSEN, True, f"it has the taint {removal.mark}")

    def _drain_finding(self, removal: Removal) -> FindingType | None:
        self._note_chosen(removal)
        # A drain heeds neither the node's own annotations nor a pod that it has evicted.
        found = [b for b in self._find_blockers() if b.pod and not b.pod.deleting]
        if self._is_karpenter:
            found = [b for b in found if b.pod and is_drained(b.pod)]
            if any(blocker.deliberate for blocker in found):
                self._note("blocked", True, "Karpenter's drain waits for a do-not-disrupt pod")
                self.blockers = [replace(b, since=latest(b.since, removal.since)) for b in found]
                return NODE_PINNED
        return REMOVAL_STUCK if self._stuck(removal, found) else None

    def _stuck(self, removal: Removal, found: list[Blocker]) -> bool:
        question = "removal stuck"
        if self._is_karpenter and not found and is_in_grace(self.cluster, self._pods):
            return self._note(question, False, "Karpenter waits out a pod's grace period")
        # Any other blocker makes the autoscaler take its taint back, if it sees it as we do.
        self.blockers = [blocker for blocker in found if blocker.cause.cause == "pdb"]
        others = [blocker for blocker in found if blocker.cause.cause != "pdb"]
        self.blockers += overdue(self.cluster, self.node, removal, others)
        if self.blockers:
            return self._note(question, True, some_of(b.cause.cause for b in self.blockers))
        if removal.since is None and not self._is_karpenter:
            return self._unknown(question, "unreadable_node", "its taint holds no Unix time")
        limit = format_duration(removal.limit)
        return self._note(question, False, f"it is about to go, and has {limit} in all to do so")
