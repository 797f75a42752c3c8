"""`blindspot history`."""

import json
from datetime import UTC, datetime
from pathlib import Path

import click

from kube_blindspot.durations import format_age, format_timestamp
from kube_blindspot.incidents.history import DEFAULT_SINCE, History, Past, parse_since, read_history
from kube_blindspot.outputs.history_text import describe_gap, describe_waste, history_json
from kube_blindspot.text import counted

_SHOWN = 5


@click.command()
@click.option("--state-dir", type=Path, metavar="DIR", required=True, help="The folder of `serve`.")
@click.option(
    "--since",
    default=DEFAULT_SINCE,
    metavar="WHEN",
    show_default=True,
    help="Like 12h, 2026-12-01 or month.",
)
@click.option(
    "-o", "--output", type=click.Choice(["table", "json"]), default="table", show_default=True
)
def history(state_dir: Path, since: str, output: str) -> None:
    """Show what `serve --state-dir` has seen, and what idle nodes cost.

    \b
    Examples:
      blindspot history --state-dir /var/lib/kube-blindspot --since 12h
      blindspot history --state-dir /var/lib/kube-blindspot --since month -o json
    """
    now = datetime.now(UTC)
    try:
        start = parse_since(since, now)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--since") from None
    found = read_history(state_dir, start, now)
    if output == "json":
        click.echo(json.dumps(json.loads(history_json(found)), indent=2))
    else:
        _print(found)


def _print(found: History) -> None:
    # Imported here so that `serve` does not carry it.
    from kube_blindspot.outputs.screen import SEVERITY_STYLES, Screen

    screen = Screen()
    for findings in found.incidents:
        for position, past in enumerate(findings[:_SHOWN]):
            lead = "   " if position else ""
            screen.say(_span(past), SEVERITY_STYLES[past.finding.severity], lead=lead)
            screen.say(past.finding.summary, lead="   ")
        if more := len(findings[_SHOWN:]):
            screen.say(f"And {more} more in this incident, which -o json lists.", "dim", lead="   ")
        screen.skip()
    for waste in found.waste:
        screen.say(describe_waste(waste))
    for gap in found.gaps:
        screen.say(describe_gap(gap), "yellow")
    older = f" {found.left_out} older or damaged findings are left out." if found.left_out else ""
    incidents = counted(len(found.incidents), "incident")
    screen.say(f"{incidents} since {format_timestamp(found.start)}.{older}", "bold")


def _span(past: Past) -> str:
    end = f"closed after {format_age(past.opened, past.closed)}" if past.closed else "not closed"
    finding, fired = past.finding, "" if past.fired else ", never fired"
    return f"{format_timestamp(past.opened)} {finding.severity} {finding.finding}, {end}{fired}"
