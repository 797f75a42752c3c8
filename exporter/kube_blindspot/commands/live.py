"""Opens the cluster."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from kube_blindspot.config.schema import ApiSettings
from kube_blindspot.engine.engine import Engine
from kube_blindspot.sources.client import ApiClient
from kube_blindspot.sources.credentials import Credentials
from kube_blindspot.sources.kubeconfig import find_target
from kube_blindspot.sources.live import LiveSource


@asynccontextmanager
async def live_source(
    engine: Engine, kubeconfig: Path | None, context: str | None
) -> AsyncIterator[LiveSource]:
    timing = engine.config.section(ApiSettings).timing
    credentials = Credentials(partial(find_target, kubeconfig, context))
    engine.context = credentials.target.context
    async with ApiClient(credentials, timing.request_timeout) as client:
        yield LiveSource(client, timing, engine.store)
