"""What a check declares, and what judging one key yields."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Generic, Literal

from msgspec import Struct

from kube_blindspot.checks.settings import CheckSettings
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.resources import R, Resource
from kube_blindspot.cluster.store import Change
from kube_blindspot.cluster.tracking import K
from kube_blindspot.cluster.view import Cluster, History


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


@dataclass(frozen=True)
class FindingType:
    name: str
    severity: Severity
    hold: timedelta
    title: str
    """One fixed sentence: the alert's summary."""
    causes: tuple[str, ...]

    @property
    def alert(self) -> str:
        return "Blindspot" + self.name.title().replace("_", "")


@dataclass(frozen=True, slots=True, order=True)
class Cause:
    cause: str
    culprit: str
    """Becomes a label: no counts, ages or UIDs. An object is `str(ObjectRef)`."""
    message: str
    fix: str


@dataclass(frozen=True, slots=True)
class Finding:
    type: FindingType
    object: ObjectRef
    summary: str
    causes: tuple[Cause, ...]
    since: datetime | None = None
    detail: str = ""
    explains: frozenset[Hashable] = frozenset()
    """Facts from `checks.facts` that this finding is proven to bring about."""
    follows_from: frozenset[Hashable] = frozenset()
    """Facts that bring this finding about. One that another finding explains links the two."""

    def __post_init__(self) -> None:
        undeclared = {cause.cause for cause in self.causes}.difference(self.type.causes)
        if undeclared or not self.causes:
            raise ValueError(f"{self.type.name} needs declared causes, not {sorted(undeclared)}")

    @property
    def identity(self) -> tuple[str, ...]:
        return _identity(self.type, self.object, self.detail)


@dataclass(frozen=True, slots=True)
class Armed:
    """Only history stands between this object and a finding, and Prometheus may have more of it.

    Ours starts again with the process; the alert rule compares a counter with `threshold`.
    """

    type: FindingType
    object: ObjectRef
    threshold: float
    detail: str = ""

    @property
    def identity(self) -> tuple[str, ...]:
        return _identity(self.type, self.object, self.detail)


def _identity(declared: FindingType, ref: ObjectRef, detail: str) -> tuple[str, ...]:
    return declared.name, ref.group, ref.kind, ref.namespace, ref.name, detail


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    """Without the `blindspot_` prefix."""
    help: str
    labels: tuple[str, ...]
    kind: Literal["gauge", "counter"] = "gauge"

    def sample(self, value: float | datetime, *labels: str) -> "Sample":
        """Numbers with equal labels add up across keys. A time is exported as its age."""
        if len(labels) != len(self.labels):
            raise ValueError(f"{self.name} takes the labels {self.labels}")
        return Sample(self, labels, value)


class Sample(Struct, frozen=True, gc=False):
    """Not a dataclass, which is several times slower to make: every scrape makes hundreds."""

    metric: Metric
    labels: tuple[str, ...]
    value: float | datetime


@dataclass(frozen=True, slots=True, order=True)
class Unjudged:
    reason: str
    subject: str
    """The object or rule. Each counts once per reason."""
    advice: str
    """What was missing, and what the user can do about it."""


Result = Finding | Armed | Sample | Unjudged


@dataclass(frozen=True)
class Judge(Generic[K]):
    keys: Callable[[Cluster], Iterable[K]]
    judge: Callable[[Cluster, K], Iterable[Result]]
    """May be handed a key whose object has just gone."""


@dataclass(frozen=True)
class Observer(Generic[R]):
    """Sees every change to records of one type as it arrives, and writes journals."""

    record: type[R]
    observe: Callable[[History, Change[R]], None]


@dataclass(frozen=True)
class Counted:
    """How the alert rules carry a finding that rests on history through an exporter restart.

    With `limits`, steps of `counter` raise it. Without, it stays open for as long as it is `Armed`
    and `counter`, if there is one, takes no more steps than the `Armed` threshold.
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


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    finding_types: tuple[FindingType, ...]
    judges: tuple[Judge[Any], ...]
    subjects: tuple[Resource[Any], ...]
    """Blind if one cannot be read; not installed if none exists."""
    required: tuple[Resource[Any], ...] = ()
    optional: tuple[Resource[Any], ...] = ()
    """Like `required`, watched only while the check is installed."""
    grants: tuple[Grant, ...] = ()
    installed: Callable[[Cluster], bool] | None = None
    """Replaces "one of the subjects exists"."""
    observers: tuple[Observer[Any], ...] = ()
    metrics: tuple[Metric, ...] = ()
    counted: tuple[Counted, ...] = ()
    unjudged_reasons: Mapping[str, str] = field(default_factory=dict)
    """Each reason with its meaning, for the reference."""
    settings: type[CheckSettings] = CheckSettings
