import asyncio

import pytest
from prometheus_client import CollectorRegistry

from kube_blindspot.config.loader import build_config
from kube_blindspot.engine.clock import SystemClock
from kube_blindspot.engine.engine import Engine
from kube_blindspot.engine.supervisor import Supervisor
from kube_blindspot.outputs.http import Routes
from kube_blindspot.outputs.terminal import print_report
from tests.support.builders.kube import NOW
from tests.support.builders.widgets import WIDGET_CHECK, widget
from tests.support.judging import Judged, Watched
from tests.support.servers.exporter import parse_metrics

HOSTILE = 'a"\\\n} 1\n[bold]\x1b[2J<b>'


@pytest.fixture
def client(aiohttp_client):
    return lambda engine, dead=list: aiohttp_client(
        Routes(engine, CollectorRegistry(), dead).application()
    )


async def scrape(client, name):
    samples = parse_metrics(await (await client.get("/metrics")).text())
    return [sample for sample in samples if sample.name == f"blindspot_{name}"]


async def test_before_the_first_sync_it_is_alive_unready_and_claims_nothing(client):
    http = await client(Engine(build_config({}), SystemClock(), watching=True))
    assert [(await http.get(path)).status for path in ("/healthz", "/readyz")] == [200, 503]
    assert await scrape(http, "findings") == []
    assert {s.labels["state"] for s in await scrape(http, "check_state") if s.value} == {"blind"}
    assert "not every check can see" in await (await http.get("/")).text()


async def test_liveness_fails_when_one_of_our_tasks_dies(client):
    async def crash():
        raise RuntimeError("boom")

    async with Supervisor() as supervisor:
        http = await client(Judged(WIDGET_CHECK, [widget("a")]).engine, supervisor.dead)
        supervisor.spawn("cancelled on purpose", asyncio.Event().wait()).cancel()
        assert (await http.get("/healthz")).status == 200
        supervisor.spawn("watching Pod", crash())
        await supervisor.failed.wait()
        response = await http.get("/healthz")
    assert (response.status, await response.text()) == (503, "the task for watching Pod has died\n")


async def test_the_cap_keeps_the_oldest_series_and_the_total_stays_exact(client):
    config = {"metrics": {"maxFindingsPerType": 2, "maxCausesPerFinding": 3}}
    objects = [widget(name, broken=True, culprits=list("12345")) for name in "mno"]
    watched = Watched(WIDGET_CHECK, objects, config=config)
    http = await client(watched.engine)
    watched.apply(widget("a", broken=True))
    assert [s.labels["name"] for s in await scrape(http, "finding")] == ["m", "n"]
    assert [s.value for s in await scrape(http, "findings")] == [4]
    assert len(await scrape(http, "finding_cause")) == 6
    assert len((await (await http.get("/api/findings")).json())["findings"]) == 4


async def test_text_from_the_cluster_stays_text_in_labels(client):
    long_twins = [widget("x" * 600 + end, broken=True) for end in "ab"]
    http = await client(Judged(WIDGET_CHECK, [widget(HOSTILE, broken=True), *long_twins]).engine)
    names = [sample.labels["name"] for sample in await scrape(http, "finding")]
    assert names == ['a"\\\\n} 1\\n[bold]\\x1b[2J<b>', "x" * 509 + "..."]


def test_text_from_the_cluster_stays_text_in_the_terminal(capsys):
    print_report(Judged(WIDGET_CHECK, [widget(HOSTILE, broken=True)]).engine.report, NOW)
    table = capsys.readouterr().out
    assert "\x1b" not in table
    assert table.splitlines()[1] == "   warning, firing, began 2d ago"
    assert "[bold]\\x1b[2J<b> is broken." in table
    assert "Fix: mend itself" in table


async def test_runbooks_are_served_and_nothing_else_is(client):
    http = await client(Judged(WIDGET_CHECK, [widget("a")]).engine)
    assert (
        "<h2>Mitigation</h2>" in await (await http.get("/runbooks/BlindspotCheckBlind.md")).text()
    )
    assert (await http.get("/runbooks/..%2Fpage.py")).status == 404
