"""What the config file can say."""

from dataclasses import dataclass
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Annotated, Any, TypeVar

import msgspec

from kube_blindspot.checks.registry import CustomCheck
from kube_blindspot.config.alerting import AlertmanagerSettings, AlertSettings
from kube_blindspot.model.check import Check
from kube_blindspot.model.results import AwaitingHistory, Finding, FindingType, Severity
from kube_blindspot.model.settings import CheckSettings, Duration, Section
from kube_blindspot.sources.timing import LONGEST_BACKOFF, Timing
from kube_blindspot.systems.node_pools.settings import AutoscalingSettings

FORMAT_VERSION = 1
T = TypeVar("T")
Positive = Annotated[int, msgspec.Meta(gt=0)]


class FindingSettings(Section, frozen=True):
    severity: Severity | None = None
    hold: Duration | None = None
    alert: bool = True


class IgnoreRule(Section, frozen=True):
    """Ignores findings that match every field given. All but `finding` take `*` and `?`."""

    finding: str | None = None
    group: str | None = None
    kind: str | None = None
    namespace: str | None = None
    name: str | None = None
    detail: str | None = None
    reason: str = ""

    def __post_init__(self) -> None:
        if all(pattern is None for pattern in self._patterns):
            raise ValueError("an empty rule would ignore every finding")

    @property
    def _patterns(self) -> tuple[str | None, ...]:
        return self.finding, self.group, self.kind, self.namespace, self.name, self.detail

    def matches(self, finding: Finding | AwaitingHistory) -> bool:
        return all(
            pattern is None or fnmatchcase(value, pattern)
            for pattern, value in zip(self._patterns, finding.identity, strict=True)
        )


class MetricsSettings(Section, frozen=True):
    max_findings_per_type: Positive = 500
    max_causes_per_finding: Positive = 10


class ApiSettings(Section, frozen=True):
    watch_timeout: Duration = Duration(seconds=60)
    request_timeout: Duration = Duration(seconds=30)
    discovery_interval: Duration = Duration(seconds=10)
    relist_interval: Duration = Duration(hours=1)
    stale_after: Duration = Duration(seconds=5)
    page_size: Positive = 500

    def __post_init__(self) -> None:
        if min(self.watch_timeout, self.relist_interval) < timedelta(seconds=2):
            raise ValueError("watchTimeout and relistInterval must be at least 2s")
        if not self.request_timeout:
            raise ValueError("requestTimeout must be more than 0")
        if not 0 < self.discovery_interval.total_seconds() <= LONGEST_BACKOFF:
            raise ValueError("discoveryInterval must be more than 0 and at most 30s")

    @property
    def timing(self) -> Timing:
        return Timing(
            self.watch_timeout.total_seconds(),
            self.request_timeout.total_seconds(),
            self.discovery_interval.total_seconds(),
            self.relist_interval.total_seconds(),
            self.stale_after.total_seconds(),
            self.page_size,
        )


class Sections(Section, frozen=True):
    """The loader adds `checks` and `findings`, whose keys come from the checks."""

    version: int = FORMAT_VERSION
    ignore: tuple[IgnoreRule, ...] = ()
    custom_checks: tuple[CustomCheck, ...] = ()
    autoscaling: AutoscalingSettings = AutoscalingSettings()
    alerts: AlertSettings = AlertSettings()
    alertmanager: AlertmanagerSettings = AlertmanagerSettings()
    metrics: MetricsSettings = MetricsSettings()
    api: ApiSettings = ApiSettings()


@dataclass(frozen=True)
class Config:
    checks: tuple[Check, ...]
    """The enabled ones."""
    findings: dict[str, FindingSettings]
    ignore: tuple[IgnoreRule, ...]
    check_settings: dict[str, CheckSettings]
    """By check name."""
    sections: dict[type, Any]
    """Each section that is the only one of its type."""
    named: frozenset[str] = frozenset()
    """The checks that the user asked for, with --checks or in the file."""

    def section(self, section: type[T]) -> T:
        found: T = self.sections[section]
        return found

    def severity(self, finding_type: FindingType) -> Severity:
        return self.findings[finding_type.name].severity or finding_type.severity

    def hold(self, finding_type: FindingType) -> timedelta:
        hold = self.findings[finding_type.name].hold
        return finding_type.hold if hold is None else hold

    def ignores(self, finding: Finding | AwaitingHistory) -> bool:
        listed = {name.strip() for name in finding.object.ignores.split(",")}
        return not listed.isdisjoint(("all", finding.type.name)) or any(
            rule.matches(finding) for rule in self.ignore
        )
