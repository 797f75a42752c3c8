"""The finished result that every output reads. Immutable, so a thread can render it."""

import itertools
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from kube_blindspot.model.check import Check
from kube_blindspot.model.results import AwaitingHistory, Finding, Sample, Severity, Unjudged


class CheckState(StrEnum):
    ACTIVE = "active"
    BLIND = "blind"
    NOT_INSTALLED = "not_installed"
    UNAVAILABLE = "unavailable"
    """A check that an upgrade turned on lacks a right or a kind. Unlike blind, it fails nothing."""


@dataclass(frozen=True, slots=True)
class Reported:
    check: str
    finding: Finding
    severity: Severity
    firing: bool
    opened: datetime
    """When this process first saw it."""

    @property
    def status(self) -> str:
        return "firing" if self.firing else "pending"


@dataclass(frozen=True)
class CheckResult:
    check: Check
    state: CheckState
    reason: str = ""
    findings: tuple[Reported, ...] = ()
    """Oldest first, so that a cap on series keeps the same ones."""
    ignored: dict[str, int] = field(default_factory=dict)
    samples: tuple[Sample, ...] = ()
    unjudged: tuple[Unjudged, ...] = ()
    awaiting_history: tuple[AwaitingHistory, ...] = ()


@dataclass(frozen=True, eq=False)
class Report:
    checks: tuple[CheckResult, ...]

    @cached_property
    def findings(self) -> tuple[Reported, ...]:
        """Worst first, then in the order of the checks, which puts causes before symptoms."""
        by_check = (sorted(c.findings, key=lambda r: r.finding.identity) for c in self.checks)
        return tuple(
            sorted(itertools.chain.from_iterable(by_check), key=lambda r: -r.severity.rank)
        )
