"""The alerts of a report, for the sidecar mode: the same that the rules would raise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from urllib.parse import quote_plus

from kube_blindspot.config.alerting import AlertSettings
from kube_blindspot.config.schema import Config, MetricsSettings
from kube_blindspot.engine.report import CheckResult, CheckState, Report, Reported
from kube_blindspot.outputs.alerting import catalog
from kube_blindspot.outputs.alerting.catalog import AlertType, finding_alerts
from kube_blindspot.outputs.metrics import (
    FINDING_LABELS,
    capped_causes,
    chain_text,
    finding_labels,
    label_text,
    within_cap,
)
from kube_blindspot.text import printable, shorten

Labels = tuple[tuple[str, str], ...]

_REPEAT_RESOLVED = timedelta(minutes=5)
_LONGEST_DETAILS = 4000


@dataclass(frozen=True)
class Alert:
    labels: Labels
    annotations: dict[str, str]
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    """Set once it has resolved."""


@dataclass(frozen=True)
class _Condition:
    alert: Alert
    hold: timedelta


def describe(report: Report, reported: Reported, limits: MetricsSettings) -> str:
    finding = reported.finding
    _, _, group, kind, namespace, name, detail = finding_labels(reported)
    lines = [
        ".".join(filter(None, (kind, group)))
        + f" {'/'.join(filter(None, (namespace, name)))}"
        + (f" ({detail})" if detail else "")
        + (f", since {finding.since.astimezone(UTC):%F %T} +0000 UTC" if finding.since else "")
    ]
    lines += (f"- {cause}: {label_text(who)}" for cause, who in capped_causes(finding, limits))
    if chain := chain_text(report, reported):
        lines.append(f"Caused by: {label_text(chain)}")
    return "\n".join(lines)


class AlertBook:
    """Follows reports, and remembers when each alert started and ended."""

    def __init__(self, config: Config, own_namespace: str) -> None:
        self._config = config
        self._settings = config.section(AlertSettings)
        self._limits = config.section(MetricsSettings)
        self._namespace = own_namespace
        self._report: Report | None = None
        self._conditions: dict[Labels, _Condition] = {}
        self._true_since: dict[Labels, datetime] = {}
        self.alerts: dict[Labels, Alert] = {}

    def update(self, report: Report, now: datetime) -> None:
        if report is not self._report:
            self._report = report
            found = (c for result in report.checks for c in self._conditions_of(report, result))
            self._conditions = {condition.alert.labels: condition for condition in found}
            self._true_since = {key: self._true_since.get(key, now) for key in self._conditions}
        alerts = {}
        for labels, condition in self._conditions.items():
            if now - self._true_since[labels] >= condition.hold:
                known = self.alerts.get(labels)
                starts_at = known.starts_at if known and not known.ends_at else now
                alerts[labels] = replace(condition.alert, starts_at=starts_at)
        for labels, alert in self.alerts.items():
            ends_at = alert.ends_at or now
            if labels not in alerts and now - ends_at < _REPEAT_RESOLVED:
                alerts[labels] = replace(alert, ends_at=ends_at)
        self.alerts = alerts

    def _conditions_of(self, report: Report, result: CheckResult) -> Iterator[_Condition]:
        name, alerts = result.check.name, finding_alerts(self._config, result.check)
        for reported in within_cap(result, self._limits):
            if reported.firing and (alert := alerts.get(reported.finding.type)):
                yield self._of_finding(report, reported, alert)
        if result.state is CheckState.BLIND:
            text = f"The {name} check is blind: {result.reason}. Its alerts are held as they were."
            yield self._condition(catalog.CHECK_BLIND, printable(text), check=name)
        if result.state is CheckState.UNAVAILABLE:
            text = catalog.describe_unavailable(name)
            yield self._condition(catalog.CHECK_UNAVAILABLE, text, check=name)
        for reason in catalog.INCOMPLETE_REASONS:
            if any(entry.reason == reason for entry in result.unjudged):
                text = catalog.describe_incomplete(name, reason)
                yield self._condition(catalog.CHECK_INCOMPLETE, text, check=name, reason=reason)
        for finding, count in Counter(r.finding.type.name for r in result.findings).items():
            if count > self._limits.max_findings_per_type:
                text = catalog.describe_capped(finding)
                yield self._condition(catalog.SERIES_CAPPED, text, check=name, finding=finding)

    def _of_finding(self, report: Report, reported: Reported, alert: AlertType) -> _Condition:
        finding = reported.finding
        labels = dict(zip(FINDING_LABELS, finding_labels(reported), strict=True))
        description = describe(report, reported, self._limits)
        # The engine has counted the hold already, on a clock that stops while it is blind.
        condition = self._condition(replace(alert, hold=timedelta()), description, **labels)
        causes = (f"{cause.message}\nFix: {cause.fix}" for cause in finding.causes)
        details = printable("\n\n".join((finding.summary, *dict.fromkeys(causes))), keep="\n")
        condition.alert.annotations.update(
            details=shorten(details, _LONGEST_DETAILS),
            details_url=f"{self._settings.page}?q={labels['finding']}+{quote_plus(labels['name'])}",
        )
        return condition

    def _condition(self, alert: AlertType, description: str, **labels: str) -> _Condition:
        labels |= alert.labels(self._settings)
        labels |= {"alertname": alert.name, "namespace": labels.get("namespace") or self._namespace}
        identity = tuple(sorted((name, value) for name, value in labels.items() if value))
        annotations = alert.annotations(self._settings, description)
        return _Condition(Alert(identity, annotations), alert.hold)
