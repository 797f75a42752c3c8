"""The exporter's metrics about itself."""

import asyncio
import platform
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from typing import Any

from kube_blindspot.cluster.store import Store, SyncState, Table
from kube_blindspot.model.results import Metric, Sample
from kube_blindspot.sources.stream import ERROR_CLASSES, StreamStats

BUILD_INFO = Metric("build_info", "Always 1.", ("version", "python_version"))
START = Metric(
    "start_timestamp_seconds",
    "When this process, and so its history, began. The namespace is its own, if it knows it.",
    ("namespace",),
)
TASKS = Metric("tasks", "Asyncio tasks alive: about one per watch and per open connection.", ())
RESOURCE_STATE = Metric(
    "resource_state",
    "1 for the state that a watched resource is in, 0 for the others.",
    ("resource", "state"),
)
RESOURCE_OBJECTS = Metric("resource_objects", "Objects held of a resource.", ("resource",))
RESOURCE_LAST_CONTACT = Metric(
    "resource_last_contact_timestamp_seconds",
    "When the API server last showed that our copy of a resource is current.",
    ("resource",),
)
RESOURCE_LISTS = Metric(
    "resource_lists_total", "Completed lists of a resource.", ("resource",), "counter"
)
RESOURCE_ERRORS = Metric(
    "resource_errors_total",
    "Failed lists and watches of a resource.",
    ("resource", "reason"),
    "counter",
)
OWN_METRICS = (
    BUILD_INFO,
    START,
    TASKS,
    RESOURCE_STATE,
    RESOURCE_OBJECTS,
    RESOURCE_LAST_CONTACT,
    RESOURCE_LISTS,
    RESOURCE_ERRORS,
)

_BUILD = BUILD_INFO.sample(1, version("kube-blindspot"), platform.python_version())
_STARTED = time.time()
_WORST_FIRST = (
    SyncState.FORBIDDEN,
    SyncState.STALE,
    SyncState.SYNCING,
    SyncState.ABSENT,
    SyncState.SYNCED,
)


def own_samples(store: Store, stats: Mapping[str, StreamStats], namespace: str) -> Iterator[Sample]:
    yield _BUILD
    # No label rather than an empty one, which would stop Prometheus from adding the target's.
    yield Sample(START, (namespace,) if namespace else (), _STARTED)
    yield TASKS.sample(len(asyncio.all_tasks()))
    tables: dict[str, list[Table[Any]]] = defaultdict(list)
    for resource, table in store.tables.items():
        tables[str(resource)].append(table)
    for name, views in tables.items():
        current = min((table.state for table in views), key=_WORST_FIRST.index)
        yield from (RESOURCE_STATE.sample(state is current, name, state) for state in SyncState)
        if current is SyncState.SYNCED:
            yield RESOURCE_OBJECTS.sample(max(map(len, views)), name)
    for name, stream in stats.items():
        if stream.last_contact:
            yield RESOURCE_LAST_CONTACT.sample(stream.last_contact, name)
        yield RESOURCE_LISTS.sample(stream.lists, name)
        for reason in ERROR_CLASSES:
            yield RESOURCE_ERRORS.sample(stream.errors[reason], name, reason)
