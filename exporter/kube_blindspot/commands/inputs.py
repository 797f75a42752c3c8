"""Opens the cluster or the files for a command that judges once."""

import signal
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from kube_blindspot.commands.notices import ProgressLine, tell
from kube_blindspot.config.schema import Config
from kube_blindspot.engine.clock import ManualClock
from kube_blindspot.engine.engine import Engine, Loader
from kube_blindspot.errors import UserError
from kube_blindspot.sources.files import FileSource
from kube_blindspot.sources.files.reading import Reading
from kube_blindspot.sources.snapshots.source import SnapshotSource
from kube_blindspot.text import some_of


@dataclass(frozen=True)
class Inputs:
    paths: tuple[str, ...] = ()
    now: datetime | None = None
    kubeconfig: Path | None = None
    context: str | None = None
    excluded: tuple[str, ...] = ()

    @asynccontextmanager
    async def open(self, config: Config) -> AsyncIterator[tuple[Engine, Loader]]:
        if self.paths and (self.kubeconfig or self.context):
            raise UserError("-f reads files, so --kubeconfig and --context cannot go with it")
        clock = ManualClock(self.now or datetime.now(UTC))
        engine = Engine(config, clock, watching=False)
        if not self.paths:
            # Only here, because importing the HTTP client takes as long as judging a small file.
            from kube_blindspot.commands.live import live_source

            async with live_source(engine, self.kubeconfig, self.context) as source:
                yield engine, source
            return
        with ProgressLine() as progress, _interruptible():
            reading = Reading(self.paths, progress.show, self.excluded)
            files = FileSource(reading.manifests(), engine.store)
        for note in reading.notes:
            tell(note)
        if files.overrides:
            tell(f"given twice, so the later copy counts: {some_of(files.overrides)}")
        if reading.snapshot is None:
            yield engine, files
            for note in files.misspelt_kinds():
                tell(note)
            return
        clock.now = self.now or reading.snapshot.header.taken_at
        engine.context = reading.snapshot.header.cluster
        saved = SnapshotSource(reading.snapshot, engine.store)
        yield engine, saved
        for note in sorted(saved.notes):
            tell(note)


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio puts Ctrl-C off until the next `await`, which a long read never reaches."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
