"""A removal that the autoscaler has begun, as its taints show."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from kube_blindspot.checks.autoscaler.blockers import Blocker
from kube_blindspot.checks.autoscaler.karpenter import DISRUPTED_TAINT
from kube_blindspot.checks.autoscaler.options import Options
from kube_blindspot.checks.autoscaler.settings import AutoscalerSettings
from kube_blindspot.cluster.store import Change
from kube_blindspot.cluster.view import Cluster, History, Journal, Moment, is_older
from kube_blindspot.durations import format_duration
from kube_blindspot.kube.nodes import NODES, Node, Taint
from kube_blindspot.kube.pods import Pod
from kube_blindspot.kube.scheduling import is_ready
from kube_blindspot.model.check import Observer
from kube_blindspot.model.results import Cause
from kube_blindspot.systems.node_pools.pools import CANDIDATE_TAINT, DELETING_TAINT, Manager, Pool
from kube_blindspot.text import command, some_of

_DRAIN_ABANDONED: Journal[str, Moment] = Journal("abandoned drains")
_RETRY_SLACK = timedelta(minutes=20)


@dataclass(frozen=True, slots=True)
class Removal:
    mark: str
    draining: bool
    since: datetime | None
    limit: timedelta


def removal_of(cluster: Cluster, node: Node, pool: Pool, options: Options) -> Removal | None:
    settings = cluster.settings(AutoscalerSettings)
    drain = timedelta(seconds=options.max_graceful_termination_sec) + settings.drain_grace
    if pool.manager is Manager.KARPENTER:
        if not node.deleting and not node.taint(DISRUPTED_TAINT.key):
            return None
        # Its taint has no time. The node is deleted once a replacement is up, and drained then.
        return Removal(DISRUPTED_TAINT.key, True, node.metadata.deletion_timestamp, drain)
    if taint := node.taint(DELETING_TAINT):
        return Removal(taint.key, True, _tainted_at(taint), drain)
    if taint := node.taint(CANDIDATE_TAINT):
        wait = _wait(node, options) + settings.candidate_grace
        return Removal(taint.key, False, _tainted_at(taint), wait)
    return None


def _wait(node: Node, options: Options) -> timedelta:
    ready, unready = options.scale_down_unneeded_time, options.scale_down_unready_time
    return (ready if is_ready(node) else unready) + options.scale_down_delay_after_add


def _tainted_at(taint: Taint) -> datetime | None:
    if taint.value.isascii() and taint.value.isdecimal() and len(taint.value) <= 10:
        return datetime.fromtimestamp(int(taint.value), UTC)
    return taint.time_added


def is_between_attempts(cluster: Cluster, node: Node, options: Options) -> bool:
    """A failed drain loses its taint until the next try; the finding must not change with it."""
    abandoned = cluster.journal(_DRAIN_ABANDONED).get(node.name)
    patience = _wait(node, options) + _RETRY_SLACK
    return abandoned is not None and not cluster.elapsed(abandoned, patience)


def is_in_grace(cluster: Cluster, pods: list[Pod]) -> bool:
    """Karpenter, unlike Cluster Autoscaler, gives a pod all the time that it asks for."""
    grace = cluster.settings(AutoscalerSettings).drain_grace
    # A pod's deletion timestamp is the end of its grace period.
    ends = (pod.metadata.deletion_timestamp for pod in pods)
    return any(end and not is_older(cluster, end, grace) for end in ends)


def overdue(
    cluster: Cluster, node: Node, removal: Removal, others: list[Blocker]
) -> Iterator[Blocker]:
    """`others` are blockers that are no cause of a stuck removal, and are named in passing."""
    if not is_older(cluster, removal.since, removal.limit):
        return
    message = (
        f"The node has had the taint {removal.mark} for over {format_duration(removal.limit)}."
    )
    if others:
        named = some_of(f"{other.cause.culprit} ({other.cause.cause})" for other in others)
        message += f" These block it as well: {named}."
    if removal.draining:
        cause = "draining_too_long"
        pods = command(
            "kubectl", "get", "pods", "-A", f"--field-selector=spec.nodeName={node.name}"
        )
        fix = (
            f"Look for pods that do not terminate ({pods}), then for errors from the cloud "
            "provider in the autoscaler's log."
        )
    else:
        cause = "candidate_too_long"
        events = command(
            "kubectl", "get", "events", "-A", f"--field-selector=involvedObject.name={node.name}"
        )
        fix = (
            f"Look for ScaleDownFailed ({events}). With none, check whether frequent scale-ups "
            "keep restarting --scale-down-delay-after-add, or --cores-total or --memory-total "
            "sets a floor."
        )
    yield Blocker(Cause(cause, f"Node/{node.name}", message, fix), removal.since)


def _note_abandoned_drain(history: History, change: Change[Node]) -> None:
    old, new = change.old, change.new
    if old and not new:
        history.journal(_DRAIN_ABANDONED).put(old.name, None)
    elif old and new and old.taint(DELETING_TAINT) and not new.taint(DELETING_TAINT):
        history.journal(_DRAIN_ABANDONED).put(new.name, history.now)


NOTE_ABANDONED_DRAINS = Observer(NODES, _note_abandoned_drain)
