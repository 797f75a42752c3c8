"""Which failures of a watch are followed by a wait. Waits are counted, and never timed."""

from unittest.mock import AsyncMock, Mock

import pytest

from kube_blindspot.cluster.store import Store
from kube_blindspot.config.schema import ApiSettings
from kube_blindspot.kube.nodes import NODES
from kube_blindspot.sources.client import ApiError, ExpiredError
from kube_blindspot.sources.stream import Stream, StreamStats

DOWN, EXPIRED = ApiError("connection refused"), ExpiredError("too old", 410)


@pytest.mark.parametrize(
    ("errors", "waits"),
    [
        ([DOWN, DOWN, EXPIRED], [True, True, False]),
        ([DOWN, EXPIRED, EXPIRED, EXPIRED], [True, False, True, True]),
        ([EXPIRED, EXPIRED], [True, True]),
    ],
)
async def test_only_the_first_list_after_an_outage_goes_without_a_wait(errors, waits):
    discovery = Mock(catalog=AsyncMock(side_effect=[*errors, EOFError]))
    stream = Stream(Mock(), discovery, ApiSettings().timing, [Store().table(NODES)], StreamStats())
    stream.backoff, waited = Mock(), []

    async def wait(_):
        waited.append(not stream.backoff.interrupt.called)
        stream.backoff.interrupt.reset_mock()

    stream.backoff.wait = wait
    with pytest.raises(EOFError):
        await stream.run()
    assert waited == waits
