"""`blindspot demo`."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from kube_blindspot.commands.logs import configure_logging
from kube_blindspot.commands.options import config_option, log_options
from kube_blindspot.commands.serving import Serving, serving_options
from kube_blindspot.config.loader import load_config
from kube_blindspot.demo.replay import replay
from kube_blindspot.engine.engine import Engine
from kube_blindspot.engine.supervisor import Supervisor

_BANNER = "This is the demo: a made-up cluster that has lived through the bundled incidents."


@click.command()
@serving_options
@config_option
@log_options
def demo(config_path: Path | None, log_level: str, log_format: str, **serving: Any) -> None:
    """Serve the bundled incidents. No cluster is needed.

    \b
    Example:
      blindspot demo      # then open http://127.0.0.1:9853/
    """
    engine = asyncio.run(replay(load_config(config_path), datetime.now(UTC)))
    configure_logging(log_level, log_format)  # Only now, or the replay would fill the screen.
    sys.exit(asyncio.run(_serve(engine, Serving(**serving))))


async def _serve(engine: Engine, serving: Serving) -> int:
    async with Supervisor() as supervisor:

        def start() -> None:
            supervisor.spawn("judging", engine.run(lambda _: None))

        return await serving.run(engine, supervisor, start, {}, _BANNER)
