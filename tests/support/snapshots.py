"""Proves that a snapshot is judged as its source was."""

from io import BytesIO

from kube_blindspot.engine.clock import ManualClock
from kube_blindspot.engine.engine import Engine
from kube_blindspot.outputs.json_report import render_json
from kube_blindspot.sources.files.reading import Reading
from kube_blindspot.sources.snapshots.source import SnapshotSource
from kube_blindspot.sources.snapshots.writer import render_snapshot
from tests.support.samples import samples_of


def snapshot_of(engine):
    return b"".join(render_snapshot(engine.store, engine.clock.wall(), engine.report.cluster))


async def judge_snapshot(content, config):
    """The settled engine, and the source with its notes."""
    reading = Reading(())
    assert not list(reading.read_stream("snapshot", BytesIO(content)))
    engine = Engine(config, ManualClock(reading.snapshot.header.taken_at), watching=False)
    engine.context = reading.snapshot.header.cluster
    source = SnapshotSource(reading.snapshot, engine.store)
    await engine.settle(source)
    return engine, source


async def prove_snapshot(engine):
    """For a settled engine that judges once. It never waits, so `finish` can run it."""
    again, source = await judge_snapshot(snapshot_of(engine), engine.config)
    assert source.notes == []
    for resource, table in again.store.tables.items():
        # A difference here means a `slim` that is not idempotent, or a field that JSON loses.
        originals = engine.store.tables[resource]
        assert list(table) == list(map(resource.redact or (lambda r: r), originals)), resource
    assert render_json(again.report).decode() == render_json(engine.report).decode()
    assert list(samples_of(again)) == list(samples_of(engine))
