"""The findings of one check over time: ignores, holds, and one log line to open and to close."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import structlog

from kube_blindspot.cluster.view import Moment
from kube_blindspot.config.schema import Config
from kube_blindspot.engine.report import Reported
from kube_blindspot.model.results import Finding, Unjudged

log = structlog.get_logger()
_ADVICE_LINES_PER_REASON = 10


class OpenFindings:
    def __init__(self, check: str, config: Config, watching: bool) -> None:
        self._check, self._config, self._watching = check, config, watching
        self._open: dict[tuple[str, ...], tuple[Moment, Reported]] = {}
        self._advised: set[tuple[str, str]] = set()
        self.ignored: dict[str, int] = {}

    @property
    def findings(self) -> tuple[Reported, ...]:
        return tuple(reported for _, reported in self._open.values())

    def update(self, findings: Iterable[Finding], now: Moment) -> None:
        merged = _merge(findings)
        current = {key: f for key, f in merged.items() if not self._config.ignores(f)}
        self.ignored = Counter(f.type.name for key, f in merged.items() if key not in current)
        for identity in self._open.keys() - current.keys():
            self._log("finding closed", self._open.pop(identity)[1])
        # Oldest first, so that a restart puts the same findings under the cap.
        for identity in sorted(current, key=lambda key: (current[key].since or now.wall, key)):
            finding = current[identity]
            if identity in self._open:
                start, reported = self._open[identity]
                if reported.finding != finding:
                    self._open[identity] = start, replace(reported, finding=finding)
                continue
            severity = self._config.severity(finding.type)
            reported = Reported(self._check, finding, severity, False, now.wall)
            self._open[identity] = now, reported
            self._log("finding opened", reported)

    def promote(self, now: Moment) -> bool:
        """Fire the findings whose hold is over, and return whether there were any."""
        due = [
            (start, reported)
            for start, reported in self._open.values()
            if not reported.firing and self._held(reported.finding, start, now)
        ]
        for start, reported in due:
            self._open[reported.finding.identity] = start, replace(reported, firing=True)
        return bool(due)

    def advise(self, unjudged: Iterable[Unjudged]) -> None:
        current = {(entry.reason, entry.subject): entry for entry in unjudged}
        lines: Counter[str] = Counter()
        for reason, subject in sorted(current.keys() - self._advised):
            lines[reason] += 1
            if self._watching and lines[reason] <= _ADVICE_LINES_PER_REASON:
                advice = current[reason, subject].advice
                log.info(
                    "unjudged", check=self._check, reason=reason, subject=subject, advice=advice
                )
        self._advised = set(current)

    def _held(self, finding: Finding, start: Moment, now: Moment) -> bool:
        hold = self._config.hold(finding.type)
        if self._watching:
            return now.observed - start.observed >= hold
        return not hold or finding.since is None or now.wall - finding.since >= hold

    def _log(self, event: str, reported: Reported) -> None:
        if self._watching:
            finding = reported.finding
            log.info(
                event,
                check=self._check,
                finding=finding.type.name,
                severity=reported.severity,
                object=str(finding.object),
                detail=finding.detail,
                causes=sorted({cause.cause for cause in finding.causes}),
            )


def _merge(findings: Iterable[Finding]) -> dict[tuple[str, ...], Finding]:
    """Two keys may report one finding; it must not become two series."""
    merged: dict[tuple[str, ...], Finding] = {}
    for finding in findings:
        other = merged.setdefault(finding.identity, finding)
        if other is not finding:
            merged[finding.identity] = replace(
                min(other, finding, key=lambda f: f.summary),
                causes=tuple(sorted({*other.causes, *finding.causes})),
                since=min(filter(None, (other.since, finding.since)), default=None),
                explains=other.explains | finding.explains,
                follows_from=other.follows_from | finding.follows_from,
            )
    return merged
