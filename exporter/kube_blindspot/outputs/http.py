"""The routes. Rendering happens in a thread, from a finished report."""

import asyncio
import gzip
import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Generic, TypeVar

from aiohttp import web

from kube_blindspot.checks.model import Sample
from kube_blindspot.engine.engine import Engine
from kube_blindspot.engine.report import Report
from kube_blindspot.outputs.exposition import CONTENT_TYPE, render_process, render_samples
from kube_blindspot.outputs.json_report import render_json
from kube_blindspot.outputs.metrics import report_samples
from kube_blindspot.outputs.page import CONTENT_SECURITY_POLICY, render_page, render_runbook

T = TypeVar("T")
SEND_TIMEOUT_SECONDS = 60.0
_STALLED_AFTER_SECONDS = 120
_HTML = "text/html; charset=utf-8"


class _PerReport(Generic[T]):
    """Renders each report once, however many requests ask for it."""

    def __init__(self, render: Callable[[Report], T]) -> None:
        self._render = render
        self._latest: tuple[Report, asyncio.Future[T]] | None = None

    async def get(self, report: Report) -> T:
        if self._latest is None or self._latest[0] is not report:
            self._latest = report, asyncio.ensure_future(asyncio.to_thread(self._render, report))
        # One client hanging up must not cancel the work that others wait for.
        return await asyncio.shield(self._latest[1])


class Routes:
    def __init__(
        self,
        engine: Engine,
        own_samples: Callable[[], Iterable[Sample]],
        dead_tasks: Callable[[], list[str]],
        banner: str = "",
    ) -> None:
        self._engine, self._own_samples, self._dead_tasks = engine, own_samples, dead_tasks
        self._banner = banner
        self._metrics = _PerReport(self._render_metrics)
        self._json = _PerReport(render_json)

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/", self._page)
        application.router.add_get("/metrics", self._scrape)
        application.router.add_get("/api/findings", self._findings)
        application.router.add_get("/runbooks/{name}", self._runbook)
        application.router.add_get("/healthz", self._health)
        application.router.add_get("/readyz", self._readiness)
        return application

    def _render_metrics(self, report: Report) -> tuple[bytes, list[Sample]]:
        """The part that stays the same until the next report, and the ages, which do not."""
        samples = list(report_samples(report, self._engine.config))
        ages = [sample for sample in samples if isinstance(sample.value, datetime)]
        fixed = (sample for sample in samples if not isinstance(sample.value, datetime))
        return render_samples(fixed, datetime.now(UTC)), ages

    async def _scrape(self, request: web.Request) -> web.Response:
        fixed, ages = await self._metrics.get(self._engine.report)
        moving = [*ages, *self._own_samples()]

        def render() -> bytes:
            return fixed + render_samples(moving, datetime.now(UTC)) + render_process()

        return await _respond(request, render, CONTENT_TYPE)

    async def _findings(self, request: web.Request) -> web.Response:
        body = await self._json.get(self._engine.report)
        return await _respond(request, lambda: body, "application/json")

    async def _page(self, request: web.Request) -> web.Response:
        report, now = self._engine.report, datetime.now(UTC)
        return await _respond(
            request, lambda: render_page(report, request.query, now, self._banner).encode(), _HTML
        )

    async def _runbook(self, request: web.Request) -> web.Response:
        page = await asyncio.to_thread(render_runbook, request.match_info["name"])
        if page is None:
            raise web.HTTPNotFound
        return await _respond(request, page.encode, _HTML)

    async def _health(self, _: web.Request) -> web.Response:
        """Never depends on the API server: a restart would not help, and would lose history."""
        problems = self._dead_tasks()
        if time.monotonic() - self._engine.last_pass > _STALLED_AFTER_SECONDS:
            problems = [*problems, "judging has stalled"]
        return _probe_answer(problems)

    async def _readiness(self, _: web.Request) -> web.Response:
        waiting = [] if self._engine.started else ["the first lists are still loading"]
        return _probe_answer(self._dead_tasks() + waiting)


def _probe_answer(problems: list[str]) -> web.Response:
    return web.Response(status=503 if problems else 200, text="\n".join(problems or ["ok"]) + "\n")


async def _respond(
    request: web.Request, render: Callable[[], bytes], content_type: str
) -> web.Response:
    headers = {
        "Content-Type": content_type,
        "Cache-Control": "no-store",
        "Content-Security-Policy": CONTENT_SECURITY_POLICY,
        "X-Content-Type-Options": "nosniff",
    }
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
        body = await asyncio.to_thread(lambda: gzip.compress(render(), compresslevel=1))
    else:
        body = await asyncio.to_thread(render)
    response = web.Response(body=body, headers=headers)
    try:
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            await response.prepare(request)
            await response.write_eof()
    except (TimeoutError, ConnectionError):
        # A client that never reads would otherwise pin its copy of the body for good.
        if request.transport is not None:
            request.transport.abort()
    return response
