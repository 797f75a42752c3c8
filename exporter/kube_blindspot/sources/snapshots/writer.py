"""Writes a store as a snapshot."""

from collections.abc import Iterator
from datetime import datetime
from importlib.metadata import version
from typing import Any

import msgspec

from kube_blindspot.cluster.store import Store, SyncState, Table
from kube_blindspot.sources.snapshots.layout import (
    FORMAT,
    KIND,
    Entry,
    Header,
    SavedTable,
    Undecodable,
)
from kube_blindspot.sources.snapshots.views import view_of

_encode = msgspec.json.encode


def render_snapshot(store: Store, taken_at: datetime, cluster: str = "") -> Iterator[bytes]:
    """One JSON document in pieces, with an object on each line."""
    loaded = (table for table in store.tables.values() if table.state is not SyncState.SYNCING)
    tables = sorted(((_describe(table), table) for table in loaded), key=lambda t: _encode(t[0]))
    release = f"kube-blindspot {version('kube-blindspot')}"
    header = Header(KIND, FORMAT, taken_at, release, tuple(saved for saved, _ in tables), cluster)
    yield _encode(header).removesuffix(b"}").replace(b'{"view":', b'\n{"view":') + b',\n"items":['
    separator = b"\n"
    for place, (_, table) in enumerate(tables):
        for entry in _entries(place, table):
            yield separator + _encode(entry)
            separator = b",\n"
    yield b"\n]}\n"


def _describe(table: Table[Any]) -> SavedTable:
    count = len(table) + len(table.undecodable)
    return SavedTable(view_of(table.resource), table.version, table.state, count, table.problem)


def _entries(place: int, table: Table[Any]) -> Iterator[Entry]:
    redact = table.resource.redact
    for record in table:
        yield Entry(place, msgspec.Raw(_encode(redact(record) if redact else record)))
    for (namespace, name), problem in table.undecodable.items():
        yield Entry(place, undecodable=Undecodable(namespace, name, problem))
