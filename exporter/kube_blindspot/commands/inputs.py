"""Opens the cluster or the files for a command that judges once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from kube_blindspot.config.schema import ApiSettings, Config
from kube_blindspot.engine.clock import ManualClock
from kube_blindspot.engine.engine import Engine, Loader
from kube_blindspot.errors import UserError
from kube_blindspot.sources.client import ApiClient
from kube_blindspot.sources.credentials import Credentials
from kube_blindspot.sources.files import FileSource, read_manifests
from kube_blindspot.sources.kubeconfig import find_target
from kube_blindspot.sources.live import LiveSource


@asynccontextmanager
async def live_source(
    engine: Engine, kubeconfig: Path | None, context: str | None
) -> AsyncIterator[LiveSource]:
    timing = engine.config.section(ApiSettings).timing
    credentials = Credentials(partial(find_target, kubeconfig, context))
    async with ApiClient(credentials, timing.request_timeout) as client:
        yield LiveSource(client, timing, engine.store)


@dataclass(frozen=True)
class Inputs:
    paths: tuple[str, ...] = ()
    now: datetime | None = None
    kubeconfig: Path | None = None
    context: str | None = None

    @asynccontextmanager
    async def open(self, config: Config) -> AsyncIterator[tuple[Engine, Loader]]:
        if self.paths and (self.kubeconfig or self.context):
            raise UserError("-f reads files, so --kubeconfig and --context cannot go with it")
        engine = Engine(config, ManualClock(self.now or datetime.now(UTC)), watching=False)
        if self.paths:
            yield engine, FileSource(read_manifests(self.paths), engine.store)
            return
        async with live_source(engine, self.kubeconfig, self.context) as source:
            yield engine, source
