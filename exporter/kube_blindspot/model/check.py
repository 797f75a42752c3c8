"""What a check declares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Generic

from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.resources import R, Resource
from kube_blindspot.cluster.store import Change
from kube_blindspot.cluster.tracking import K
from kube_blindspot.cluster.view import Cluster, History
from kube_blindspot.model.results import FindingType, Metric, Result, UndecidedError, Unjudged
from kube_blindspot.model.settings import CheckSettings


@dataclass(frozen=True)
class Judge(Generic[K]):
    keys: Callable[[Cluster], Iterable[K]]
    judge: Callable[[Cluster, K], Iterable[Result]]
    """May be handed a key whose object has just gone."""


def for_each(resource: Resource[R], judge: Callable[[Cluster, R], Iterable[Result]]) -> Judge[Key]:
    """A judge that is handed each object of a resource.

    An UndecidedError with a reason leaves that object unjudged.
    """

    def judge_key(cluster: Cluster, key: Key) -> Iterable[Result]:
        if (record := cluster.table(resource).get(key)) is None:
            return
        try:
            yield from judge(cluster, record)
        except UndecidedError as doubt:
            if not doubt.reason:
                raise
            yield doubt.about(str(cluster.table(resource).ref(record)))

    return Judge(lambda cluster: cluster.table(resource).keys(), judge_key)


@dataclass(frozen=True)
class Observer(Generic[R]):
    """Sees every change to a resource as it arrives, in any scope, and writes journals."""

    resource: Resource[R]
    observe: Callable[[History, Change[R]], None]


@dataclass(frozen=True)
class CounterRule:
    """How the alert rules carry a finding that rests on history through an exporter restart.

    With `limits`, steps of `counter` raise it. Without, it stays open for as long as it is
    `AwaitingHistory` and `counter`, if there is one, takes no more steps than that threshold.
    """

    type: FindingType
    counter: Metric | None = None
    name_label: str = ""
    """The label of `counter` that holds the object's name."""
    limits: Callable[[Any], tuple[int, timedelta]] | None = None
    """The threshold and the window, from the check's settings."""
    by_kind: bool = False
    """Whether `counter` has a `kind` label that tells namesakes apart."""


@dataclass(frozen=True)
class Grant:
    """Rights for a resource that is asked for at run time."""

    group: str
    plural: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """The object that `blindspot explain` asks about, with the check's result."""

    name: str
    now: datetime
    installed: bool
    statuses: Mapping[tuple[str, ...], str]
    """Such as `warning, firing`, by the identity of each finding that is not ignored."""
    unjudged: tuple[Unjudged, ...]


@dataclass(frozen=True)
class Explainer:
    """The command `blindspot explain NOUN NAME`."""

    noun: str
    help: str
    lines: Callable[[Cluster, Question], Iterable[str]]
    """Raises UserError for a name that it does not know."""
    works_blind: bool = False


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    finds: str
    """One line for the README and the dashboard."""
    finding_types: tuple[FindingType, ...]
    judges: tuple[Judge[Any], ...]
    subjects: tuple[Resource[Any], ...]
    """Blind if one cannot be read; not installed if none exists."""
    required: tuple[Resource[Any], ...] = ()
    optional: tuple[Resource[Any], ...] = ()
    """Like `required`, watched only while the check is installed."""
    grants: tuple[Grant, ...] = ()
    cluster_grants: Callable[[Cluster], Iterable[Grant]] | None = None
    """Rights for the kinds that only a cluster's policies name."""
    manifest_judges: tuple[Judge[Any], ...] = ()
    """What manifests prove by themselves. To these no table is `known`, and there is no status."""
    explain: Explainer | None = None
    installed: Callable[[Cluster], bool] | None = None
    """Replaces "one of the subjects exists". If it raises UndecidedError, the check is blind."""
    observers: tuple[Observer[Any], ...] = ()
    metrics: tuple[Metric, ...] = ()
    counter_rules: tuple[CounterRule, ...] = ()
    unjudged_reasons: Mapping[str, str] = field(default_factory=dict)
    """Each reason with its meaning, for the reference."""
    in_first_release: bool = False
    """Any later check is `unavailable`, not blind, under a role or files that predate it."""
    settings: type[CheckSettings] = CheckSettings
