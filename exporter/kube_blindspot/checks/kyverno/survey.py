"""Counts what a rule intends, what Kyverno can reach and what is pending.

Triggers are surveyed in shards, so that a change costs one shard, whatever the size of the kind.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from kube_blindspot.checks.kyverno.objects import Served
from kube_blindspot.checks.kyverno.reach import Pass, Trigger
from kube_blindspot.checks.kyverno.records import RuleId
from kube_blindspot.checks.kyverno.rules import Rule, find_rule, rule_ids
from kube_blindspot.checks.kyverno.targets import (
    Outcome,
    Search,
    TargetId,
    outcomes,
    search,
    throttle_for,
)
from kube_blindspot.checks.kyverno.watches import objects_of
from kube_blindspot.checks.model import Cause
from kube_blindspot.cluster.projection import Projected
from kube_blindspot.cluster.view import Cluster

_SHARDS = 512
_MOST_PENDING = 200
_MOST_EXAMPLES = 5
# Through the same objects. Without a limit, the cost would be triggers times targets.
_MOST_SEARCHES = 32
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Route(NamedTuple):
    """How the triggers of a target get to it."""

    blockers: frozenset[Cause]
    """Empty unless every one of them is blocked."""
    since: datetime | None
    """When the oldest was created."""
    certain: bool

    def join(self, other: "Route") -> "Route":
        if self.certain != other.certain:
            # A trigger that may not count can still open the way.
            sure, unsure = (self, other) if self.certain else (other, self)
            return sure if unsure.blockers else sure._replace(blockers=frozenset())
        both = self.blockers | other.blockers if self.blockers and other.blockers else frozenset()
        return Route(both, _earliest(self.since, other.since), self.certain)


class Pending(NamedTuple):
    outcome: Outcome
    route: Route

    @property
    def since(self) -> datetime | None:
        return latest(self.outcome.created, self.route.since)


@dataclass
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)
    blockers: set[Cause] = field(default_factory=set)
    examples: list[TargetId] = field(default_factory=list)
    oldest: datetime | None = None
    routes: dict[Outcome | Search, Route] = field(default_factory=dict)
    done: set[TargetId] = field(default_factory=set)
    """Kept only where another trigger could want another value in the same target."""
    queues: list[tuple[bool, list[Pending]]] = field(default_factory=list)
    """Settled targets, oldest first, and whether they are cut off."""

    def settle(self) -> None:
        """Keep the count and the oldest of the targets, to which no more routes can come."""
        pending = sorted(_pending(self), key=_age)
        self.counts["pending"] += len(pending)
        for cut_off in (True, False):
            if queue := [p for p in pending if bool(p.route.blockers) == cut_off]:
                self.queues.append((cut_off, queue[:_MOST_PENDING]))
        self.routes, self.done = {}, set()

    def oldest_pending(self) -> Iterator[Pending]:
        for wanted in (True, False):
            queues = (queue for cut_off, queue in self.queues if cut_off == wanted)
            yield from islice(heapq.merge(*queues, key=_age), _MOST_PENDING)

    def add_route(self, to: Outcome | Search, route: Route) -> None:
        earlier = self.routes.get(to)
        self.routes[to] = route if earlier is None else earlier.join(route)

    def add_outcome(self, rule: Rule, outcome: Outcome | Search | None, route: Route) -> None:
        if outcome is None:
            self.counts["undecided"] += 1
        elif isinstance(outcome, Search) or outcome.pending:
            self.add_route(outcome, route)
        elif rule.effect and rule.effect.patch and rule.effect.patch.variables:
            self.done.add(outcome.target)

    def absorb(self, other: "_Tally") -> None:
        self.counts.update(other.counts)
        self.blockers |= other.blockers
        self.examples = sorted(self.examples + other.examples)[:_MOST_EXAMPLES]
        self.oldest = _earliest(self.oldest, other.oldest)
        self.done |= other.done
        self.queues += other.queues
        for to, route in other.routes.items():
            self.add_route(to, route)


@dataclass(frozen=True)
class Survey:
    intended: int = 0
    reachable: int = 0
    """Provably, leaving aside what stops a whole policy or the whole controller."""
    expected: int = 0
    """Those, and certain triggers that a pass may fail to list: silence is a fault for both."""
    blocked: int = 0
    swallowed: int = 0
    excused: int = 0
    """Matches that a deliberate filter hides. They are not among the intended."""
    only_filtered: bool = False
    """They are among the intended after all, because there is no other match."""
    undecided: int = 0
    blockers: frozenset[Cause] = frozenset()
    examples: tuple[TargetId, ...] = ()
    oldest: datetime | None = None
    pending_count: int = 0
    pending: tuple[Pending, ...] = ()
    """The oldest few: of those that are cut off, and of the others."""


def latest(*moments: datetime | None) -> datetime | None:
    return max(filter(None, moments), default=None)


def _earliest(one: datetime | None, other: datetime | None) -> datetime | None:
    return min(one, other) if one and other else one or other


def _age(target: Pending) -> tuple[datetime, TargetId]:
    return target.since or _LONG_AGO, target.outcome.target


class Shard(NamedTuple):
    rule: RuleId
    kind: Served
    number: int
    revision: object
    throttle: timedelta


def shard_keys(cluster: Cluster) -> Iterator[Shard]:
    for named in rule_ids(cluster):
        rule = find_rule(cluster, named)
        # One kind that is still loading must not hold up the others. The rule's judge reports it.
        with suppress(Exception):
            if rule and rule.kinds and (throttle := _throttle(cluster, rule)):
                yield from _shards(cluster, rule, rule.revision, throttle)


def survey_shard(cluster: Cluster, shard: Shard) -> tuple[()]:
    """Gives a shard of a large kind a step of its own, so that its rule finds the work done."""
    cluster.derive(_shard, (shard,), shard.throttle)
    return ()


def _shards(cluster: Cluster, rule: Rule, revision: object, throttle: timedelta) -> Iterator[Shard]:
    for kind in rule.kinds:
        for number in objects_of(cluster, kind).distinct(_by_shard):
            yield Shard(rule.id, kind, number, revision, throttle)


def survey(cluster: Cluster, rule: Rule) -> Survey:
    throttle = _throttle(cluster, rule)
    # A throttle is fixed with the first call, so it is also part of what is asked for.
    return cluster.derive(_survey, (rule.id, rule.revision, throttle), throttle)


def _throttle(cluster: Cluster, rule: Rule) -> timedelta:
    targets = [target.kind for target in rule.effect.targets] if rule.effect else []
    return max((throttle_for(cluster, k) for k in (*rule.kinds, *targets)), default=timedelta())


def _by_shard(record: Projected) -> tuple[int]:
    """Neighbours by name share a shard, so that a rollout touches few."""
    return (crc32(f"{record.namespace}/{record.name[:-5]}".encode(errors="replace")) % _SHARDS,)


def _survey(cluster: Cluster, named: RuleId, revision: object, throttle: timedelta) -> Survey:
    rule = find_rule(cluster, named)
    if rule is None:
        return Survey()
    plain, excused = _Tally(), _Tally()
    for shard in _shards(cluster, rule, revision, throttle):
        tallies = cluster.derive(_shard, (shard,), throttle)
        plain.absorb(tallies[0])
        excused.absorb(tallies[1])
    # Nobody writes a rule whose every match is meant to be filtered out.
    only_filtered = rule.on_existing and not plain.counts["intended"]
    tally = excused if only_filtered else plain
    searches = [wanted for wanted in tally.routes if isinstance(wanted, Search)]
    repeats = Counter(wanted.haystack for wanted in searches)
    for wanted in searches:
        route = tally.routes.pop(wanted)
        if repeats[wanted.haystack] > _MOST_SEARCHES:
            tally.add_outcome(rule, None, route)
            continue
        for outcome in cluster.derive(_search, (wanted, (revision, throttle)), throttle):
            tally.add_outcome(rule, outcome, route)
    tally.settle()
    counts = tally.counts
    return Survey(
        counts["intended"],
        counts["reachable"],
        counts["expected"],
        counts["blocked"],
        counts["swallowed"],
        0 if only_filtered else excused.counts["intended"],
        only_filtered,
        counts["undecided"],
        frozenset(tally.blockers),
        tuple(tally.examples),
        tally.oldest,
        counts["pending"],
        tuple(tally.oldest_pending()),
    )


def _pending(tally: _Tally) -> list[Pending]:
    by_target: dict[TargetId, Pending] = {}
    for outcome, route in tally.routes.items():
        assert isinstance(outcome, Outcome)
        if other := by_target.get(outcome.target):
            first = min(other.outcome, outcome, key=repr)
            by_target[outcome.target] = Pending(first, other.route.join(route))
        else:
            by_target[outcome.target] = Pending(outcome, route)
    sure = [p for target, p in by_target.items() if p.route.certain and target not in tally.done]
    tally.counts["undecided"] += len(by_target) - len(sure)
    return sure


def _search(cluster: Cluster, wanted: Search, _: object) -> list[Outcome | None]:
    return [o for o in search(cluster, wanted) if o is None or o.pending or wanted.values]


def _shard(cluster: Cluster, shard: Shard) -> tuple[_Tally, _Tally]:
    """The tallies of the triggers that no deliberate filter hides, and of the others."""
    tallies = _Tally(), _Tally()
    named, kind = shard.rule, shard.kind
    rule = find_rule(cluster, named)
    if rule is None or kind not in rule.kinds:
        return tallies
    background = Pass(cluster, rule, kind)
    records = objects_of(cluster, kind).where(_by_shard, shard.number)
    for record in sorted(records, key=lambda r: r.key):
        if trigger := background.trigger(record):
            tally = tallies[trigger.excused]
            route = _count(tally, rule, TargetId(kind, record.key), record, trigger)
            found = outcomes(cluster, named, rule.effect, kind, record) if rule.effect else [None]
            for outcome in found:
                tally.add_outcome(rule, outcome, route)
    for tally in tallies if _has_own_targets(rule) else ():
        if not any(isinstance(to, Search) for to in tally.routes):
            tally.settle()
    return tallies


def _has_own_targets(rule: Rule) -> bool:
    """Whether no two triggers can share a target, so that each shard can settle its own."""
    effect = rule.effect
    if effect is None or not effect.targets:
        return True
    if len(rule.kinds) > 1 or len(effect.targets) > 1:
        return False
    [kind], [target] = rule.kinds, effect.targets
    marks = {path: f"<{'.'.join(path)}>" for path in effect.variables}
    key = {target.name.text(marks), target.kind.namespaced and target.namespace.text(marks)}
    return "<metadata.name>" in key and (not kind.namespaced or "<metadata.namespace>" in key)


def _count(
    tally: _Tally, rule: Rule, named: TargetId, record: Projected, trigger: Trigger
) -> Route:
    blockers = frozenset(filter(None, trigger.obstacles))
    created = record.metadata.creation_timestamp
    counts = tally.counts
    counts["intended"] += 1
    counts["reachable"] += trigger.certain and not trigger.obstacles
    counts["expected"] += trigger.certain and not blockers
    counts["blocked"] += bool(blockers)
    counts["swallowed"] += trigger.swallowed
    tally.blockers |= blockers
    tally.oldest = _earliest(tally.oldest, created)
    if len(tally.examples) < _MOST_EXAMPLES:
        tally.examples.append(named)
    return Route(blockers, created, trigger.certain and not rule.condition)
