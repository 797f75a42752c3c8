"""What judging one key yields: findings, samples, and what could not be decided."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.documents.positions import FieldPath, Location
from kube_blindspot.model.advice import Deployer, Step


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


class Stake(StrEnum):
    """What a finding puts at risk, the gravest first."""

    DATA = "data"
    WRITES = "writes"
    CAPACITY = "capacity"


@dataclass(frozen=True)
class FindingType:
    name: str
    severity: Severity
    hold: timedelta
    title: str
    """One fixed sentence: the alert's summary."""
    causes: tuple[str, ...]
    runbook: str = ""
    """By default, the one that is named after the alert."""
    stake: Stake | None = None

    @property
    def since_is_proof(self) -> bool:
        """A node shows since when it is held, and never since when it is idle."""
        return self.stake is not Stake.CAPACITY

    @property
    def alert(self) -> str:
        return "Blindspot" + "".join(map(str.capitalize, self.name.split("_")))


@dataclass(frozen=True, slots=True, order=True, init=False)
class Cause:
    cause: str
    culprit: str
    """Becomes a label: no counts, ages or UIDs. An object is `str(ObjectRef)`."""
    message: str
    steps: tuple[Step, ...]
    place: tuple[ObjectRef, FieldPath] | None = field(compare=False)
    """The field to change, by which a finding in a file gets its line."""

    def __init__(self, cause: str, culprit: str, message: str, *steps: Step | str) -> None:
        """Plain text is a step without a command."""
        unique = tuple(dict.fromkeys(Step(s) if isinstance(s, str) else s for s in steps))
        for name, value in zip(
            self.__slots__, (cause, culprit, message, unique, None), strict=True
        ):
            object.__setattr__(self, name, value)

    @property
    def fix(self) -> str:
        return "\n".join(map(str, self.steps))

    @property
    def is_in_own_spec(self) -> bool:
        """Whether the culprit is the path of a field in the finding's own object."""
        return self.culprit.startswith(("match.", "exclude.", "spec."))

    def without_patches(self) -> "Cause":
        return self.advising(*(replace(step, patch=None) for step in self.steps))

    def advising(self, *steps: Step | str) -> "Cause":
        return self.reworded(self.message, *steps)

    def reworded(self, message: str, *steps: Step | str) -> "Cause":
        cause = Cause(self.cause, self.culprit, message, *steps)
        object.__setattr__(cause, "place", self.place)
        return cause

    def at(self, ref: ObjectRef, *path: str | int | tuple[str, str]) -> "Cause":
        cause = self.advising(*self.steps)
        object.__setattr__(cause, "place", (ref, path))
        return cause


def merge_causes(causes: Iterable[Cause]) -> tuple[Cause, ...]:
    """One for each cause and culprit, which together name a series. The order is kept."""
    groups: dict[tuple[str, str], list[Cause]] = {}
    for cause in causes:
        groups.setdefault((cause.cause, cause.culprit), []).append(cause)
    merged = []
    for group in groups.values():
        message = " ".join(dict.fromkeys(cause.message for cause in group))
        whole = group[0].reworded(message, *(step for cause in group for step in cause.steps))
        # Where the advice differs, each patch would end only its own part of the cause.
        merged.append(whole if len({c.steps for c in group}) == 1 else whole.without_patches())
    return tuple(merged)


@dataclass(frozen=True, slots=True)
class Finding:
    type: FindingType
    object: ObjectRef
    summary: str
    causes: tuple[Cause, ...]
    since: datetime | None = None
    detail: str = ""
    explains: frozenset[Hashable] = frozenset()
    """Facts from `model.facts` that this finding is proven to bring about."""
    follows_from: frozenset[Hashable] = frozenset()
    """Facts that bring this finding about. One that another finding explains links the two."""
    claim_namespace: str = ""
    """For a volume, whose owner is that of its claim."""
    created: datetime | None = None
    owner: str = ""
    deployer: Deployer | None = None
    """The engine fills in these three."""
    location: Location | None = None

    def __post_init__(self) -> None:
        undeclared = {cause.cause for cause in self.causes}.difference(self.type.causes)
        if undeclared or not self.causes:
            raise ValueError(f"{self.type.name} needs declared causes, not {sorted(undeclared)}")

    @property
    def identity(self) -> tuple[str, ...]:
        return _identity(self.type, self.object, self.detail)

    @property
    def subject(self) -> str:
        return f"{self.object.title} ({self.detail})" if self.detail else self.object.title

    def culprit_title(self, cause: Cause) -> str:
        return self.object.title if cause.culprit == str(self.object) else cause.culprit


@dataclass(frozen=True, slots=True)
class AwaitingHistory:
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


class UndecidedError(Exception):
    """Raised below a judge for what cannot be decided. Its text says why."""

    def __init__(self, why: str, *, reason: str = "") -> None:
        super().__init__(why)
        self.reason = reason
        """Code that checks share leaves it to the check, which declares the reasons."""

    def about(self, subject: str) -> Unjudged:
        return Unjudged(self.reason, subject, str(self))


Result = Finding | AwaitingHistory | Sample | Unjudged
