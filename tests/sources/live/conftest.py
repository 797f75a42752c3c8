import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

import pytest

from kube_blindspot.cluster.store import Store, SyncState
from kube_blindspot.config.schema import ApiSettings
from kube_blindspot.engine.supervisor import Supervisor
from kube_blindspot.kube import nodes
from kube_blindspot.sources.client import ApiClient
from kube_blindspot.sources.credentials import Credentials
from kube_blindspot.sources.kubeconfig import find_target
from kube_blindspot.sources.live import LiveSource
from tests.support.builders.longhorn import CRDS
from tests.support.scene import NODES, STORAGE
from tests.support.servers.process import becomes


@pytest.fixture(scope="module")
def module_plane(shared_plane):
    """These modules all install the same CRDs and clean up, so one control plane serves them."""
    return shared_plane


@pytest.fixture
def incident(plane):
    plane.kube.install(*CRDS)
    plane.kube.apply(*NODES, *STORAGE)
    return plane


@pytest.fixture
def watch(serve):
    return lambda kubeconfig, **options: serve(kubeconfig, "--checks=longhorn", **options)


@pytest.fixture
async def follow():
    """Watches Nodes in this process, and returns their table once it is in `state`."""
    async with AsyncExitStack() as stack:

        async def start(kubeconfig, *, prepare=None, state=SyncState.SYNCED, **timing):
            pace = replace(ApiSettings().timing, **timing)
            credentials = Credentials(partial(find_target, kubeconfig, None))
            client = await stack.enter_async_context(ApiClient(credentials, pace.request_timeout))
            supervisor = await stack.enter_async_context(Supervisor())
            stack.callback(lambda: pytest.fail(supervisor.dead()[0]) if supervisor.dead() else None)
            store, resource = Store(), replace(nodes.NODES, prepare=prepare)
            source = LiveSource(client, pace, store)
            source.watch({resource}, supervisor.spawn)
            table = store.table(resource)
            await asyncio.to_thread(becomes, lambda: table.state, state)
            return table, source.stats["nodes"]

        yield start
