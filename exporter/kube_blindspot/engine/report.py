"""The finished result that every output reads. Immutable, so a thread can render it."""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from kube_blindspot.checks.model import Armed, Check, Finding, Sample, Severity, Unjudged


class CheckState(StrEnum):
    ACTIVE = "active"
    BLIND = "blind"
    NOT_INSTALLED = "not_installed"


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
    armed: tuple[Armed, ...] = ()


@dataclass(frozen=True)
class Report:
    checks: tuple[CheckResult, ...]

    @cached_property
    def findings(self) -> tuple[Reported, ...]:
        """Worst first, then in the order of the checks, which puts causes before symptoms."""
        by_check = (sorted(c.findings, key=lambda r: r.finding.identity) for c in self.checks)
        return tuple(
            sorted(itertools.chain.from_iterable(by_check), key=lambda r: -r.severity.rank)
        )

    def caused_by(self, reported: Reported) -> tuple[Reported, ...]:
        """The findings that are proven to bring this one about, directly."""
        finding = reported.finding
        causes = {
            other.finding.identity: other
            for fact in finding.follows_from
            for other in self._explaining.get(fact, ())
            if other is not reported
        }
        return tuple(causes[identity] for identity in sorted(causes))

    def chain(self, reported: Reported) -> tuple[Reported, ...]:
        """The longest line of causes that ends in this finding, root first."""
        return self._chain(reported, frozenset())

    def _chain(self, reported: Reported, seen: frozenset[int]) -> tuple[Reported, ...]:
        seen |= {id(reported)}
        above = (self._chain(c, seen) for c in self.caused_by(reported) if id(c) not in seen)
        return (*max(above, key=len, default=()), reported)

    @cached_property
    def _explaining(self) -> dict[Hashable, list[Reported]]:
        by_fact: dict[Hashable, list[Reported]] = {}
        for reported in (each for result in self.checks for each in result.findings):
            for fact in reported.finding.explains:
                by_fact.setdefault(fact, []).append(reported)
        return by_fact
