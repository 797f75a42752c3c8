"""`blindspot explain node`."""

import asyncio
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

import click

from kube_blindspot.checks.autoscaler.assessment import Assessment
from kube_blindspot.checks.autoscaler.check import AUTOSCALER
from kube_blindspot.checks.autoscaler.nodes import causes_of, node_names
from kube_blindspot.checks.autoscaler.options import Setting, options_of
from kube_blindspot.checks.autoscaler.surplus import verdict_on
from kube_blindspot.checks.autoscaling.pools import autoscaled_pool
from kube_blindspot.checks.model import Cause
from kube_blindspot.cluster.nodes import NODES
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.commands.check import EXIT_BLIND
from kube_blindspot.commands.inputs import Inputs
from kube_blindspot.commands.options import config_option, input_options
from kube_blindspot.config.loader import load_config
from kube_blindspot.config.schema import Config
from kube_blindspot.durations import format_age, format_duration, format_timestamp
from kube_blindspot.engine.report import CheckResult, CheckState
from kube_blindspot.errors import UserError
from kube_blindspot.text import printable


@dataclass(frozen=True)
class _Explanation:
    verdict: Assessment
    causes: tuple[Cause, ...]
    settings: tuple[Setting, ...]


@click.command()
@click.argument("name")
@input_options
@config_option
def node(name: str, config_path: Path | None, **inputs: Any) -> None:
    """Say step by step why a node is, or is not, reported as unremovable.

    Exits 0 with any verdict, 2 for bad input or an unknown node, and 3 when the check is blind.

    \b
    Examples:
      blindspot explain node autoscale-1f6c0a9d
      blindspot explain node autoscale-1f6c0a9d -f dump.yaml
    """
    config = load_config(config_path, (AUTOSCALER.name,))
    lines, code = asyncio.run(_explain(name.removeprefix("node/"), config, Inputs(**inputs)))
    for line in lines:
        click.echo(printable(line))
    sys.exit(code)


async def _explain(name: str, config: Config, inputs: Inputs) -> tuple[list[str], int]:
    async with inputs.open(config) as (engine, source):
        [result] = (await engine.settle(source)).checks
        if result.state is CheckState.BLIND:
            return [f"Node {name} cannot be judged: {result.reason}"], EXIT_BLIND
        found = await engine.ask(AUTOSCALER.name, partial(_examine, name), source)
        return list(_lines(name, found, result, config, engine.clock.wall())), 0


def _examine(name: str, cluster: Cluster) -> _Explanation:
    nodes = cluster.table(NODES)
    if nodes.get(("", name)) is None:
        if problem := nodes.undecodable.get(("", name)):
            raise UserError(f"node {name!r} cannot be read: {problem}")
        close = get_close_matches(name, sorted(node_names(cluster)), 1)
        raise UserError(f"no node {name!r}" + (f"; did you mean {close[0]!r}?" if close else ""))
    verdict = verdict_on(cluster, name)
    settings = options_of(cluster, name).settings if autoscaled_pool(cluster, name) else ()
    return _Explanation(verdict, causes_of(cluster, name, verdict), settings)


def _lines(
    name: str, found: _Explanation, result: CheckResult, config: Config, now: datetime
) -> Iterator[str]:
    verdict = found.verdict
    yield f"Node {name}: {_headline(name, verdict, result, config)}"
    if verdict.finding and verdict.since:
        yield f"Blocked since {format_timestamp(verdict.since)} ({format_age(verdict.since, now)})."
    yield ""
    width = max(len(step.question) for step in verdict.steps) + 1
    for number, step in enumerate(verdict.steps, 1):
        yield f"  {number}. {step.question + '?':{width}}  {step.answer:7}  {step.detail}"
    if found.causes:
        yield from ("", "Blockers:")
    for cause in found.causes:
        yield f"  {cause.cause}  {cause.culprit}"
        yield f"    {cause.message}"
        for position, line in enumerate(cause.fix.split("\n")):
            yield f"    {'' if position else 'Fix:':4} {line}"
    if found.settings:
        yield from ("", "Cluster Autoscaler's settings, where not its defaults:")
        yield from _settings(found.settings)
    # Gaps that concern no single node, such as a forbidden kind, may bear on this one.
    if gaps := [entry for entry in result.unjudged if not entry.subject.startswith("Node/")]:
        yield from ("", "Not judged:")
        yield from (f"  {gap.reason}  {gap.subject}: {gap.advice}" for gap in gaps)


def _settings(settings: tuple[Setting, ...]) -> Iterator[str]:
    for setting in settings:
        if setting.source != "default":
            yield f"  {setting.name}={setting.value} ({setting.source})"


def _headline(name: str, verdict: Assessment, result: CheckResult, config: Config) -> str:
    if result.state is CheckState.NOT_INSTALLED:
        return "not reported: no autoscaler's pod, status, node or configured pool was found"
    last = verdict.steps[-1]
    if verdict.finding is None:
        return f"{'not judged' if last.unjudged else 'not reported'}: {last.detail}"
    for reported in result.findings:
        if (reported.finding.type, reported.finding.object.name) == (verdict.finding, name):
            hold = format_duration(config.hold(verdict.finding))
            status = "firing" if reported.firing else f"pending until it has lasted {hold}"
            return f"{verdict.finding.name} ({reported.severity}, {status})"
    return f"not reported: {verdict.finding.name} is ignored by the config or an annotation"
