"""`blindspot check`."""

import asyncio
import json
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from kube_blindspot.commands.inputs import Inputs
from kube_blindspot.commands.options import checks_option, config_option, input_options
from kube_blindspot.config.loader import load_config
from kube_blindspot.config.schema import Config
from kube_blindspot.engine.report import CheckState, Report
from kube_blindspot.model.results import Severity
from kube_blindspot.outputs.json_report import render_json

EXIT_FINDINGS = 1
EXIT_BLIND = 3


@click.command()
@input_options
@config_option
@checks_option
@click.option(
    "-o", "--output", type=click.Choice(["table", "json"]), default="table", show_default=True
)
@click.option(
    "--all", "everything", is_flag=True, help="Show every finding and step, and fold nothing."
)
@click.option(
    "--fail-on",
    type=click.Choice([severity.value for severity in Severity]),
    default=Severity.WARNING.value,
    show_default=True,
    help="The lowest severity that makes a firing finding exit 1.",
)
def check(
    config_path: Path | None,
    only: tuple[str, ...],
    output: str,
    fail_on: str,
    everything: bool,
    **inputs: Any,
) -> None:
    """Judge a cluster, or files, once.

    Exits 0 when clean, 1 for a firing finding, 2 for bad input or no connection, and 3 when clean
    but a check was blind.

    \b
    Examples:
      blindspot check
      blindspot check --context prod --checks longhorn -o json
      kubectl get nodes,configmaps,nodes.longhorn.io -A -o yaml | blindspot check -f -
    """
    report, now = asyncio.run(_judge(load_config(config_path, only), Inputs(**inputs)))
    if output == "json":
        # The standard encoder, because it escapes the control characters beyond ASCII too.
        click.echo(json.dumps(json.loads(render_json(report)), indent=2))
    else:
        # Imported here so that `serve` does not carry it.
        from kube_blindspot.outputs.terminal import print_report

        print_report(report, now, everything=everything)
    sys.exit(exit_code(report, Severity(fail_on)))


async def _judge(config: Config, inputs: Inputs) -> tuple[Report, datetime]:
    async with inputs.open(config) as (engine, source):
        return await engine.settle(source), engine.clock.wall()


def exit_code(report: Report, fail_on: Severity) -> int:
    if any(found.firing and found.severity.rank >= fail_on.rank for found in report.findings):
        return EXIT_FINDINGS
    return EXIT_BLIND if any(r.state is CheckState.BLIND for r in report.checks) else 0
