"""Writes samples in Prometheus' text format."""

from collections.abc import Iterable
from datetime import datetime

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.core import Metric as Family
from prometheus_client.registry import Collector

from kube_blindspot.checks.model import Metric, Sample
from kube_blindspot.outputs.metrics import PREFIX, label_text

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_PROCESS = CollectorRegistry()
ProcessCollector(registry=_PROCESS)


class _Families(Collector):
    def __init__(self, families: list[Family]) -> None:
        self._families = families

    def collect(self) -> list[Family]:
        return self._families


def render_samples(samples: Iterable[Sample], now: datetime) -> bytes:
    # By label text, because shortening can make two series equal, and a duplicate fails a scrape.
    series: dict[Metric, dict[tuple[str, ...], float]] = {}
    for sample in samples:
        value = sample.value
        number = max((now - value).total_seconds(), 0) if isinstance(value, datetime) else value
        series.setdefault(sample.metric, {})[tuple(map(label_text, sample.labels))] = number
    families: list[Family] = []
    for metric, values in series.items():
        kind = CounterMetricFamily if metric.kind == "counter" else GaugeMetricFamily
        family = kind(PREFIX + metric.name, metric.help, labels=metric.labels)
        for labels, number in values.items():
            family.add_metric(labels, number)
        families.append(family)
    return generate_latest(_Families(families))


def render_process() -> bytes:
    return generate_latest(_PROCESS)
