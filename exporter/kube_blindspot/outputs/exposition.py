"""Writes samples in Prometheus' text format, and keeps the unchanged lines."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from kube_blindspot.config.schema import Config
from kube_blindspot.engine.report import CheckResult, Report
from kube_blindspot.model.results import Metric, Sample
from kube_blindspot.outputs.incident_metrics import report_samples
from kube_blindspot.outputs.metrics import PREFIX, check_samples, label_text

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_Lines = dict[Metric, str]


class Exposition:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._by_check: dict[str, tuple[CheckResult, _Lines, list[Sample]]] = {}
        self._of_report: tuple[Report, _Lines] | None = None

    def render(self, report: Report, now: datetime, own: Iterable[Sample] = ()) -> bytes:
        parts, moving = [self._report_lines(report, now)], list(own)
        for result in report.checks:
            _, lines, ages = self._of_check(result, now)
            parts.append(lines)
            moving += ages
        families: dict[Metric, list[str]] = {}
        for part in (*parts, _lines(moving, now)):
            for metric, text in part.items():
                families.setdefault(metric, [_header(metric)]).append(text)
        return "".join(map("".join, families.values())).encode()

    def _of_check(
        self, result: CheckResult, now: datetime
    ) -> tuple[CheckResult, _Lines, list[Sample]]:
        """The lines that stay as they are until the next result, and the ages, which do not."""
        known = self._by_check.get(result.check.name)
        if known is None or known[0] is not result:
            samples = list(check_samples(result, self._config))
            fixed = _lines((s for s in samples if not isinstance(s.value, datetime)), now)
            ages = [sample for sample in samples if isinstance(sample.value, datetime)]
            known = self._by_check[result.check.name] = result, fixed, ages
        return known

    def _report_lines(self, report: Report, now: datetime) -> _Lines:
        known = self._of_report
        if known is None or known[0] is not report:
            known = self._of_report = report, _lines(report_samples(report, self._config), now)
        return known[1]


def _header(metric: Metric) -> str:
    name = PREFIX + metric.name
    return f"# HELP {name} {metric.help}\n# TYPE {name} {metric.kind}\n"


def _lines(samples: Iterable[Sample], now: datetime) -> _Lines:
    # By label text, because shortening can make two series equal, and a duplicate fails a scrape.
    series: dict[Metric, dict[str, float]] = defaultdict(dict)
    for sample in samples:
        value = sample.value
        number = max((now - value).total_seconds(), 0) if isinstance(value, datetime) else value
        series[sample.metric][_series(sample.metric, sample.labels)] = float(number)
    return {
        metric: "".join([f"{name} {number}\n" for name, number in values.items()])
        for metric, values in series.items()
    }


@lru_cache(maxsize=4096)
def _series(metric: Metric, labels: tuple[str, ...]) -> str:
    pairs = ",".join(map('{}="{}"'.format, metric.labels, map(_escape, labels)))
    return f"{PREFIX}{metric.name}{{{pairs}}}" if labels else PREFIX + metric.name


def _escape(text: str) -> str:
    return label_text(text).replace("\\", "\\\\").replace('"', '\\"')
