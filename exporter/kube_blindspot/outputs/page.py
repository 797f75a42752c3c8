"""The page at `/`: rendered here, with no script and no outside asset."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from importlib.resources import files
from math import ceil
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kube_blindspot.durations import format_age, format_timestamp
from kube_blindspot.engine.report import Report, Reported
from kube_blindspot.incidents.links import links_of
from kube_blindspot.model.results import Severity
from kube_blindspot.text import printable

PAGE_SIZE = 100
_FILTERS = ("severity", "check", "q", "id")


def finding_id(reported: Reported) -> str:
    return sha256("\0".join(reported.finding.identity).encode()).hexdigest()[:12]


_ENVIRONMENT = Environment(
    loader=PackageLoader("kube_blindspot.outputs"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value, keep="\n") if type(value) is str else value,
)
_ENVIRONMENT.filters.update(age=format_age, timestamp=format_timestamp, finding_id=finding_id)


def render_page(report: Report, query: Mapping[str, str], now: datetime, banner: str) -> str:
    filters = {name: query[name] for name in _FILTERS if query.get(name)}
    matching = [reported for reported in report.findings if _matches(reported, filters)]
    pages = max(ceil(len(matching) / PAGE_SIZE), 1)
    asked = query.get("page", "")
    page = min(max(int(asked), 1), pages) if asked.isdecimal() and len(asked) < 9 else 1
    return _ENVIRONMENT.get_template("page.html").render(
        report=report,
        links=links_of(report),
        shown=matching[(page - 1) * PAGE_SIZE : page * PAGE_SIZE],
        matching=len(matching),
        page=page,
        pages=pages,
        filters=filters,
        link=lambda **changes: "?" + urlencode({k: v for k, v in (filters | changes).items() if v}),
        severities={
            severity: sum(reported.severity is severity for reported in report.findings)
            for severity in reversed(Severity)
        },
        now=now,
        banner=banner,
    )


def render_runbook(name: str) -> str | None:
    """Served so that an alert's link works where nobody has published the runbooks."""
    from markdown_it import MarkdownIt

    known = {file.name: file for file in (files(__package__) / "runbooks").iterdir()}
    if name not in known:
        return None
    body = MarkdownIt("js-default").render(known[name].read_text("utf-8"))
    return _ENVIRONMENT.get_template("runbook.html").render(name=name, body=Markup(body))


def _matches(reported: Reported, filters: Mapping[str, str]) -> bool:
    finding = reported.finding
    if filters.get("severity", reported.severity) != reported.severity:
        return False
    if filters.get("check", reported.check) != reported.check:
        return False
    if "id" in filters and filters["id"] != finding_id(reported):
        return False
    culprits = (cause.culprit for cause in finding.causes)
    text = " ".join((finding.type.name, str(finding.object), finding.subject, *culprits)).lower()
    return all(word in text for word in filters.get("q", "").lower().split())
