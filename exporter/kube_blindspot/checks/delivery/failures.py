"""The failure that a Flux object is in. Its status hides that during each new attempt."""

from datetime import datetime
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from kube_blindspot.cluster.records import ExplainedCondition, Key
from kube_blindspot.cluster.store import Change
from kube_blindspot.cluster.view import Cluster, History, Journal
from kube_blindspot.durations import earliest
from kube_blindspot.model.check import Observer
from kube_blindspot.systems.flux import FLUX_KINDS, FluxObject

WAITING = "DependencyNotReady"
# Ready is false for these too, while the controller goes on.
_NO_FAILURE = ("Progressing", "HealthCheckCanceled", "NewGeneration")


class Failure(NamedTuple):
    reason: str
    message: str
    since: datetime | None
    """A condition's time moves whenever its message does, so the failure may be older."""


_LAST: Journal[tuple[str, Key], Failure] = Journal("flux failures")


def _shown(record: FluxObject) -> ExplainedCondition | None:
    found = (
        record.condition("Stalled", "True")
        or record.condition("FetchFailed", "True")
        or record.condition("Ready", "False")
    )
    return found if found and found.reason not in _NO_FAILURE else None


def _observe(kind: str, history: History, change: Change[FluxObject]) -> None:
    journal, record = history.journal(_LAST), change.new or change.old
    assert record is not None
    key, shown = (kind, record.key), _shown(record)
    # Waiting for a dependency is part of every run, and says nothing about the next.
    if change.new and shown and shown.reason != WAITING:
        earlier = journal.get(key)
        since = earliest(earlier and earlier.since, shown.last_transition_time)
        journal.put(key, Failure(shown.reason, shown.message, since))
    elif change.new is None or record.condition("Ready", "True") or record.spec.suspend:
        journal.put(key, None)


FAILURE_OBSERVERS = tuple(Observer(each, partial(_observe, each.kind)) for each in FLUX_KINDS)


def failure_of(cluster: Cluster, kind: str, record: FluxObject) -> Failure | None:
    shown, seen = _shown(record), cluster.journal(_LAST).get((kind, record.key))
    if not shown and record.condition("Ready", "True"):
        return None
    failed = list(takewhile(lambda attempt: attempt.failed, record.status.history))
    since = earliest(seen and seen.since, *(attempt.first_reconciled for attempt in failed))
    if shown:
        return Failure(shown.reason, shown.message, earliest(since, shown.last_transition_time))
    if seen:
        return seen._replace(since=since)
    return Failure(failed[0].last_reconciled_status, "", since) if failed else None
