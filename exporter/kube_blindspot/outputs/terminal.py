"""The table of `blindspot check`. Text goes in as `Text`, never as markup."""

from collections import Counter
from datetime import datetime

from rich.console import Console
from rich.table import Table
from rich.text import Text

from kube_blindspot.durations import format_age
from kube_blindspot.engine.report import CheckResult, CheckState, Report, Reported
from kube_blindspot.incidents.links import links_of
from kube_blindspot.model.advice import step_lines
from kube_blindspot.model.results import Severity
from kube_blindspot.text import counted, printable

_SEVERITY_STYLES = {
    Severity.CRITICAL: "bold red",
    Severity.WARNING: "yellow",
    Severity.INFO: "cyan",
}
_STATE_STYLES = {
    CheckState.ACTIVE: "green",
    CheckState.BLIND: "bold red",
    CheckState.NOT_INSTALLED: "dim",
    CheckState.UNAVAILABLE: "yellow",
}
_UNJUDGED_SHOWN = 5
_UNLIMITED_WIDTH = 10_000


def print_report(report: Report, now: datetime) -> None:
    # Soft wrap leaves long lines to the terminal, so that a command can be copied whole.
    console = Console(soft_wrap=True, highlight=False)
    if not console.is_terminal:
        console.width = _UNLIMITED_WIDTH
    if report.findings:
        console.print(_overview(report, now), soft_wrap=False)
    for number, reported in enumerate(report.findings, 1):
        console.print()
        _print_finding(console, report, number, reported)
    if report.findings:
        console.print()
    for result in report.checks:
        _print_check(console, result, max(len(r.check.name) for r in report.checks))
    console.print()
    console.print(_plain(_tally(report), "bold"))


def _plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _overview(report: Report, now: datetime) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    for title in ("#", "SEVERITY", "STATUS", "AGE"):
        table.add_column(title, no_wrap=True)
    for title in ("FINDING", "OBJECT"):
        table.add_column(title, overflow="fold")
    for number, reported in enumerate(report.findings, 1):
        since = reported.finding.since
        table.add_row(
            str(number),
            _plain(reported.severity, _SEVERITY_STYLES[reported.severity]),
            reported.status,
            format_age(since, now) if since else "-",
            reported.finding.type.name,
            _plain(reported.finding.subject),
        )
    return table


def _print_finding(console: Console, report: Report, number: int, reported: Reported) -> None:
    console.print(_plain(f"{number}. {reported.finding.summary}", "bold"))
    if len(chain := links_of(report).chain(reported)) > 1:
        links = (f"{link.finding.type.name} {link.finding.subject}" for link in chain)
        console.print(_plain(f"   chain: {' -> '.join(links)}", "magenta"))
    for cause in reported.finding.causes:
        culprit = reported.finding.culprit_title(cause)
        console.print(_plain(f"   cause: {cause.cause}: {culprit}", "yellow"))
        console.print(_plain(f"          {cause.message}"))
        for position, line in enumerate(step_lines(cause.steps)):
            console.print(_plain(f"   {'' if position else 'fix:':7}{line}", "green"))


def _print_check(console: Console, result: CheckResult, width: int) -> None:
    ignored = sum(result.ignored.values())
    remark = result.reason or (f"{ignored} ignored" if ignored else "")
    console.print(
        Text.assemble(
            f"{result.check.name:{width}}  ",
            (result.state, _STATE_STYLES[result.state]),
            _plain(f"  {remark}" if remark else ""),
        )
    )
    shown: Counter[str] = Counter()
    for entry in result.unjudged:
        shown[entry.reason] += 1
        if shown[entry.reason] <= _UNJUDGED_SHOWN:
            line = f"  unjudged ({entry.reason}) {entry.subject}: {entry.advice}"
            console.print(_plain(line, "dim"))
    for reason, count in shown.items():
        if count > _UNJUDGED_SHOWN:
            line = f"  unjudged ({reason}): {count - _UNJUDGED_SHOWN} more in -o json"
            console.print(_plain(line, "dim"))


def _tally(report: Report) -> str:
    states = Counter(result.state for result in report.checks)
    firing = sum(reported.firing for reported in report.findings)
    if report.findings:
        found = f"{counted(len(report.findings), 'finding')}, {firing} firing"
    else:
        found = "No findings" if states[CheckState.ACTIVE] else "Nothing was judged"
    blind = states[CheckState.BLIND]
    return f"{found}; {counted(blind, 'check')} blind." if blind else f"{found}."
