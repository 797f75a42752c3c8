"""The entries of `spec.dependsOn` that are not going to become Ready."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from kube_blindspot.checks.delivery.failing import FluxKind, failing
from kube_blindspot.checks.delivery.failures import WAITING, failure_of
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.model.results import Cause
from kube_blindspot.systems.flux import SOURCES, FluxObject

_Graph = dict[Key, set[Key]]


class _State(NamedTuple):
    text: str
    fix: str


_ABSENT = _State("does not exist", "Correct spec.dependsOn, or create what it names.")
_IN_TURN = _State("waits for it in turn", "Take one of them out of the other's dependsOn.")
_SUSPENDED = _State("is suspended, and not up to date", "Resume that one first.")
_FAILING = _State("is failing", "Repair that one first.")


class _Outlook(NamedTuple):
    never_ready: set[Key]
    behind_a_circle: set[Key]


def failing_dependencies(cluster: Cluster, kind: FluxKind, record: FluxObject) -> Iterator[Cause]:
    table, outlook = cluster.table(kind), _outlook(cluster, kind)
    for key in sorted(_needs(record) & outlook.never_ready):
        state = _own_state(cluster, kind, key) or _FAILING
        if key in outlook.behind_a_circle and _waits_in_turn(cluster, kind, key, record.key):
            state = _IN_TURN
        culprit = table.ref(key)
        message = f"It waits for {culprit}, which {state.text}."
        yield Cause("dependency_failing", str(culprit), message, state.fix)


def _needs(record: FluxObject | None) -> set[Key]:
    return set(map(record.key_of, record.spec.depends_on)) if record else set()


def _may_wait(record: FluxObject) -> tuple[bool]:
    return (bool(record.spec.depends_on) and not record.condition("Ready", "True"),)


@derived()
def _outlook(cluster: Cluster, kind: FluxKind) -> _Outlook:
    """For all that wait at once, because each would walk the same tiers."""
    table, declared, waits_for = cluster.table(kind), _Graph(), _Graph()
    unseen = [record.key for record in table.where(_may_wait, True)]
    while unseen:
        if (key := unseen.pop()) in declared:
            continue
        declared[key] = _needs(record := table.get(key))
        unseen += declared[key]
        failure = failure_of(cluster, kind.kind, record) if record else None
        if _own_state(cluster, kind, key):
            # As if it waited for itself, so that one sort finds all that wait for ever.
            waits_for[key] = {key}
        elif failure and failure.reason == WAITING:
            waits_for[key] = declared[key]
    return _Outlook(_in_or_behind_a_circle(waits_for), _in_or_behind_a_circle(declared))


def _in_or_behind_a_circle(graph: _Graph) -> set[Key]:
    sorter, left = TopologicalSorter(graph), set(graph)
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        left.difference_update(ready)
    return left


def _own_state(cluster: Cluster, kind: FluxKind, key: Key) -> _State | None:
    """What keeps it from becoming Ready, other than its own dependencies."""
    table = cluster.table(kind)
    if (record := table.get(key)) is None:
        return _ABSENT if table.lacks(key) else None
    failure = failure_of(cluster, kind.kind, record)
    if record.spec.suspend and (
        failure or is_behind(cluster, record) or not record.condition("Ready", "True")
    ):
        return _SUSPENDED
    fails = failure and failure.reason != WAITING and any(failing(cluster, kind, record, failure))
    return _FAILING if fails else None


def _waits_in_turn(cluster: Cluster, kind: FluxKind, start: Key, wanted: Key) -> bool:
    table = cluster.table(kind)
    if not ((record := table.get(start)) and failure_of(cluster, kind.kind, record)):
        return False
    unseen, seen = [start], {start}
    while unseen and wanted not in seen:
        fresh = _needs(table.get(unseen.pop())) - seen
        unseen += fresh
        seen |= fresh
    return wanted in seen


def is_behind(cluster: Cluster, record: FluxObject) -> bool:
    applied = record.status.last_applied_revision
    return any(
        applied and source.status.artifact.revision not in ("", applied)
        for name, key in record.sources
        if name in SOURCES and (source := cluster.table(SOURCES[name]).get(key))
    )
