"""Plays the bundled manifests through the real engine, on a fast clock.

The manifests are written as of `WRITTEN_AT`, and every timestamp in them is moved so that this
moment is now. A manifest annotated with `AT_ANNOTATION` replaces its object at that time, which
gives checks their history. The clock then stands still, so nothing goes stale.
"""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from importlib.resources import files

from kube_blindspot.cluster.records import Record
from kube_blindspot.cluster.resources import decode_as
from kube_blindspot.config.schema import Config
from kube_blindspot.documents import parse_documents
from kube_blindspot.engine.clock import ManualClock
from kube_blindspot.engine.engine import Engine
from kube_blindspot.sources.files import FileSource, Manifest, manifests_in

WRITTEN_AT = datetime(2026, 7, 2, 18, tzinfo=UTC)
AT_ANNOTATION = "demo.kube-blindspot/at"
_LENGTH = timedelta(hours=5)
_STEP = timedelta(minutes=10)
_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\d)([T ])(\d\d:\d\d:\d\d)")


async def replay(config: Config, now: datetime) -> Engine:
    now = now.replace(microsecond=0)
    start = now - _LENGTH
    timeline: dict[datetime, list[Manifest]] = defaultdict(list)
    for manifest in bundled_manifests(now):
        at = decode_as(Record, manifest.raw).metadata.annotations if manifest.raw else {}
        timeline[datetime.fromisoformat(at.get(AT_ANNOTATION, start.isoformat()))].append(manifest)
    clock = ManualClock(start)
    engine = Engine(config, clock, watching=True)
    source = FileSource(timeline.pop(start), engine.store)
    for clock.now in sorted({*timeline, *(start + _STEP * n for n in range(_LENGTH // _STEP + 1))}):
        for manifest in timeline[clock.now]:
            source.deliver(manifest)
        await engine.settle(source)
    return engine


def bundled_manifests(now: datetime) -> list[Manifest]:
    def move(found: re.Match[str]) -> str:
        moment = datetime.fromisoformat(f"{found[1]}T{found[3]}Z") + (now - WRITTEN_AT)
        return moment.strftime(f"%Y-%m-%d{found[2]}%H:%M:%S")

    return [
        manifest
        for file in sorted((files(__package__) / "incidents").iterdir(), key=lambda f: f.name)
        for line, document in parse_documents(
            file.name, _TIMESTAMP.sub(move, file.read_text("utf-8")).encode()
        )
        for manifest in manifests_in(document, f"{file.name}:{line}")
    ]
