"""The exporter's metrics about itself."""

import asyncio
import platform
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from kube_blindspot.cluster.store import SyncState, Table
from kube_blindspot.engine.engine import Engine
from kube_blindspot.incidents.recorder import Recorder
from kube_blindspot.sources.stream import ERROR_CLASSES, StreamStats

_VERSIONS = version("kube-blindspot"), platform.python_version()
_STARTED = time.time()
_WORST_FIRST = (
    SyncState.FORBIDDEN,
    SyncState.STALE,
    SyncState.SYNCING,
    SyncState.ABSENT,
    SyncState.SYNCED,
)


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"blindspot_{name}", meaning, labels=labels)


def _counter(name: str, meaning: str, *labels: str) -> CounterMetricFamily:
    return CounterMetricFamily(f"blindspot_{name}", meaning, labels=labels)


@dataclass(frozen=True, eq=False)
class ExporterCollector:
    """Reads the store and the running tasks, so it must be collected on the event loop."""

    engine: Engine
    stats: Mapping[str, StreamStats]
    namespace: str
    recorder: Recorder | None = None

    def collect(self) -> Iterator[Metric]:
        build = _gauge("build_info", "Always 1.", "version", "python_version")
        build.add_metric(_VERSIONS, 1)
        start = _gauge(
            "start_timestamp_seconds",
            "When this process, and so its history, began. The namespace is its own, if known.",
            "namespace",
        )
        # No label rather than an empty one, which would stop Prometheus from adding the target's.
        start.add_metric([self.namespace] if self.namespace else [], _STARTED)
        tasks = _gauge("tasks", "Asyncio tasks alive: about one per watch and per open connection.")
        tasks.add_metric([], len(asyncio.all_tasks()))
        saving = _gauge("state_saved", "With --state-dir: 1 if the last write succeeded, else 0.")
        if self.recorder:
            saving.add_metric([], not self.recorder.problem)
        yield from (
            saving,
            build,
            start,
            tasks,
            *self._of_checks(),
            *self._of_tables(),
            *self._of_streams(),
        )

    def _of_checks(self) -> tuple[Metric, ...]:
        duration = _gauge(
            "check_duration_seconds", "How long a check's last pass over the changes took.", "check"
        )
        judging = _counter("check_judging_seconds_total", "Time that a check has used.", "check")
        age = _gauge(
            "check_result_age_seconds",
            "How far a check's result may be behind the objects held. Over 120, it is blind.",
            "check",
        )
        for name, passes in self.engine.passes.items():
            duration.add_metric([name], passes.last_duration)
            judging.add_metric([name], passes.judging_seconds)
            age.add_metric([name], passes.age)
        return duration, judging, age

    def _of_tables(self) -> tuple[Metric, ...]:
        states = _gauge(
            "resource_state",
            "1 for the state that a watched resource is in, 0 for the others.",
            "resource",
            "state",
        )
        objects = _gauge("resource_objects", "Objects held of a resource.", "resource")
        tables: dict[str, list[Table[Any]]] = defaultdict(list)
        for resource, table in self.engine.store.tables.items():
            tables[str(resource)].append(table)
        for name, views in tables.items():
            current = min((table.state for table in views), key=_WORST_FIRST.index)
            for state in SyncState:
                states.add_metric([name, state], state is current)
            if current is SyncState.SYNCED:
                objects.add_metric([name], max(map(len, views)))
        return states, objects

    def _of_streams(self) -> tuple[Metric, ...]:
        contact = _gauge(
            "resource_last_contact_timestamp_seconds",
            "When the API server last showed that our copy of a resource is current.",
            "resource",
        )
        lists = _counter("resource_lists_total", "Completed lists of a resource.", "resource")
        errors = _counter(
            "resource_errors_total", "Failed lists and watches of a resource.", "resource", "reason"
        )
        for name, stream in self.stats.items():
            if stream.last_contact:
                contact.add_metric([name], stream.last_contact)
            lists.add_metric([name], stream.lists)
            for reason in ERROR_CLASSES:
                errors.add_metric([name, reason], stream.errors[reason])
        return contact, lists, errors
