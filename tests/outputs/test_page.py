"""The page, as headless Chromium builds it."""

import asyncio
import os
import zlib
from html.parser import HTMLParser

import pytest
from prometheus_client import CollectorRegistry

from kube_blindspot.outputs.http import Routes
from tests.support.builders.widgets import WIDGET_CHECK, WIDGETS, widget
from tests.support.judging import Judged, Watched
from tests.support.servers.programs import program

MARKUP = "\"><script>document.title='owned'</script><img src=x onerror=alert(1)>"


class Dom(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]


@pytest.fixture
def browse(aiohttp_server, tmp_path):
    async def run(judged, query="", *flags):
        server = await aiohttp_server(
            Routes(judged.engine, CollectorRegistry(), list).application()
        )
        browser = await asyncio.create_subprocess_exec(
            program("chromium"),
            *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
            *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={tmp_path / 'profile'}",
            *(flags or ["--dump-dom"]),
            str(server.make_url(f"/{query}")),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            return Dom((await asyncio.wait_for(browser.communicate(), 120))[0].decode())
        finally:
            if browser.returncode is None:
                browser.kill()

    return run


async def test_markup_in_names_messages_and_the_query_stays_text(browse):
    judged = Judged(WIDGET_CHECK, [widget(MARKUP, broken=True, culprits=[MARKUP + "{{7*7}}"])])
    dom = await browse(judged, '?q="><script>')
    assert dom.all("script") == dom.all("img") == dom.all("link") == []
    assert f"{MARKUP} is broken." in dom.text
    assert "mend " + MARKUP + "{{7*7}}" in dom.text
    assert dom.all("input")[0]["value"] == '"><script>'
    assert all("//" not in anchor["href"] for anchor in dom.all("a"))
    assert {"http-equiv": "refresh", "content": "30"} in dom.all("meta")


async def test_five_thousand_findings_are_paged_and_searchable(browse):
    judged = Judged(WIDGET_CHECK, [widget(f"w{n:04}", broken=True) for n in range(5000)])
    last = await browse(judged, "?page=50")
    assert len(last.all("article")) == 100
    assert all(text in last.text for text in ("5000 warning", "Page 50 of 50", "w4999 is broken"))
    assert len((await browse(judged, "?q=w123")).all("article")) == 10


async def test_blindness_age_and_chain_are_shown(browse):
    objects = [widget("root", broken=True), widget("leaf", broken=True, culprits=["root"])]
    watched = Watched(WIDGET_CHECK, objects)
    watched.set_state(WIDGETS, "forbidden")
    dom = await browse(watched)
    assert "widgets is blind. widgets.example.org is forbidden" in dom.text
    assert "widget_broken Widget/shop/root → this" in dom.text
    assert dom.all("time")[0]["datetime"] == "2026-06-30T18:00:00Z"


async def test_dark_is_dark_and_light_is_light(browse, tmp_path):
    def brightness(png):
        # A PNG's first pixel follows one filter byte, and no filter changes it.
        pixels = zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :], 4)
        return sum(pixels[1:]) / 3

    for scheme, is_light in ((0, False), (1, True)):
        shot = tmp_path / f"{scheme}.png"
        flags = f"--screenshot={shot}", f"--blink-settings=preferredColorScheme={scheme}"
        await browse(Judged(WIDGET_CHECK, [widget("a")]), "", *flags)
        assert (brightness(shot.read_bytes()) > 128) is is_light
