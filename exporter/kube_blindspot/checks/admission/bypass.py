"""Looks for a change that a policy refuses on the object, and none refuses on a subresource."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import islice

from kube_blindspot.checks.admission.enforcing import EnforcingRule
from kube_blindspot.checks.admission.examples import (
    attempts,
    counts_around,
    imagined_places,
    place_named,
)
from kube_blindspot.checks.admission.findings import RULE_BYPASSABLE
from kube_blindspot.checks.admission.policies import PolicyKey, guards_at, guards_by_home, guards_of
from kube_blindspot.checks.admission.subresources import Attempt, Subresource, all_doors
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.admission.rules import NamespaceInfo
from kube_blindspot.kube.nodes import NAMESPACES
from kube_blindspot.model.results import Cause, Finding, Result, UndecidedError

_ENOUGH = 64
"""Further gaps of one door repeat the same causes."""


@dataclass
class _Gap:
    example: Attempt
    causes: set[Cause] = field(default_factory=set)


def judge_policy(cluster: Cluster, key: PolicyKey) -> Iterator[Result]:
    gaps: dict[tuple[ObjectRef, str], _Gap] = {}
    for guard in guards_of(cluster, key):
        for door in all_doors(cluster):
            if not guard.reads(door.field) or not guard.sees_parent(door):
                continue
            try:
                for attempt, causes in islice(_gaps(cluster, guard, door), _ENOUGH):
                    gaps.setdefault((guard.ref, str(door)), _Gap(attempt)).causes.update(causes)
            except UndecidedError as doubt:
                yield doubt.about(str(guard.ref))
    for (ref, detail), gap in gaps.items():
        summary = _summary(ref, gap.example)
        yield Finding(RULE_BYPASSABLE, ref, summary, _merged(gap.causes), detail=detail)


def _gaps(
    cluster: Cluster, guard: EnforcingRule, door: Subresource
) -> Iterator[tuple[Attempt, list[Cause]]]:
    """Raises the first doubt after every certain gap."""
    doubts: list[UndecidedError] = []
    for place in _places(cluster, guard, door):
        peers = _peers(cluster, guard, door, place)
        counts = counts_around(n for each in (guard, *peers) for n in each.clues.numbers)
        for example in attempts(door, place, guard, peers):
            for count in guard.refused(example, counts):
                attempt = replace(example, replicas=count)
                try:
                    if not _covered(attempt, peers):
                        yield attempt, list(guard.bypass_causes(attempt, peers))
                except UndecidedError as doubt:
                    doubts = doubts or [doubt]
    if doubts:
        raise doubts[0]


def _covered(attempt: Attempt, peers: Sequence[EnforcingRule]) -> bool:
    doubt = None
    for peer in peers:
        try:
            if peer.covers(attempt):
                return True
        except UndecidedError as error:
            doubt = doubt or error
    if doubt:
        raise doubt
    return False


def _peers(
    cluster: Cluster, guard: EnforcingRule, door: Subresource, place: NamespaceInfo
) -> list[EnforcingRule]:
    """The policies that could close a door, the guard itself first."""
    local = _readers(cluster, door, place.name) if place.name else ()
    others = [peer for peer in (*_readers(cluster, door, ""), *local) if peer is not guard]
    if not door.scales:
        # Policies on containers test all sorts of things. Only one written for the door stands in.
        others = [peer for peer in others if peer.ref == guard.ref or not peer.sees_parent(door)]
    return [guard, *others] if guard.reads(door.sent_field) else others


@derived()
def _readers(cluster: Cluster, door: Subresource, home: str) -> tuple[EnforcingRule, ...]:
    return tuple(guard for guard in guards_at(cluster, home) if guard.reads(door.sent_field))


def _places(cluster: Cluster, guard: EnforcingRule, door: Subresource) -> Sequence[NamespaceInfo]:
    if guard.home:
        return [place_named(cluster, guard.home)] if door.namespaced else []
    if not door.namespaced:
        return [place_named(cluster, "")]
    if cluster.table(NAMESPACES).known:
        return _distinct_places(cluster)
    return list(imagined_places(guard.clues))


@derived(throttle=timedelta(seconds=10))
def _distinct_places(cluster: Cluster) -> tuple[NamespaceInfo, ...]:
    """One namespace for each way in which the policies treat them."""
    homes = guards_by_home(cluster)
    names = [namespace.name for namespace in cluster.table(NAMESPACES) if not namespace.deleting]
    places: dict[Hashable, NamespaceInfo] = {}
    for name in sorted(names, key=lambda name: (name.startswith("kube-"), name)):
        place = place_named(cluster, name)
        views = [name if name in homes else None, *_views(homes.get("", ()), place)]
        places.setdefault(tuple(views), place)
    return tuple(places.values())


def _views(guards: Sequence[EnforcingRule], place: NamespaceInfo) -> Iterator[Hashable]:
    for guard in guards:
        # Judging that policy meets the same doubt, and reports it.
        with suppress(UndecidedError):
            yield guard.view(place)


def _merged(causes: set[Cause]) -> tuple[Cause, ...]:
    """One per cause and culprit, which together name a series."""
    groups: dict[tuple[str, str], list[Cause]] = {}
    for cause in sorted(causes):
        groups.setdefault((cause.cause, cause.culprit), []).append(cause)
    return tuple(
        Cause(
            *identity,
            " ".join(dict.fromkeys(cause.message for cause in group)),
            "\n".join(dict.fromkeys(cause.fix for cause in group)),
        )
        for identity, group in groups.items()
    )


def _summary(ref: ObjectRef, example: Attempt) -> str:
    door = example.door
    where = f" in namespace {example.place.name}" if example.place.name else ""
    if not door.scales:
        return f"{ref} reads ephemeralContainers, but kubectl debug{where} gets past it."
    count = "" if example.replicas is None else f" --replicas={example.replicas}"
    return (
        f"{ref} limits the replicas of a {door.kind}, but kubectl scale{count}{where} gets past it."
    )
