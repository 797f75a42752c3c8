"""Tells new findings from those that an earlier JSON report has."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import msgspec

from kube_blindspot.cluster.records import Part, group_of
from kube_blindspot.documents import parse_documents
from kube_blindspot.engine.report import Report, Reported
from kube_blindspot.errors import UserError


class _Object(Part, frozen=True):
    api_version: str
    kind: str
    name: str
    namespace: str = ""


class _Location(Part, frozen=True):
    file: str


class _Finding(Part, frozen=True):
    finding: str
    object: _Object
    detail: str = ""
    location: _Location | None = None


class _Report(Part, frozen=True):
    findings: tuple[_Finding, ...]


Baseline = list[tuple[tuple[str, ...], str]]
"""The identity and the file of each finding."""


def read_baseline(path: Path) -> Baseline:
    try:
        documents = [document for _, document in parse_documents(str(path), path.read_bytes())]
        report = msgspec.convert(documents[0] if len(documents) == 1 else None, _Report)
    except OSError as error:
        raise UserError(f"cannot read the baseline {path}: {error.strerror}") from None
    except msgspec.ValidationError as error:
        raise UserError(f"{path} is not a report of `blindspot check -o json`: {error}") from None
    return [
        (
            (
                f.finding,
                group_of(f.object.api_version),
                f.object.kind,
                f.object.namespace,
                f.object.name,
                f.detail,
            ),
            f.location.file if f.location else "",
        )
        for f in report.findings
    ]


def compared(report: Report, baseline: Baseline) -> Report:
    """A finding may move to another file. One more of it, in another overlay, is new."""
    left, places = Counter(identity for identity, _ in baseline), set(baseline)

    def has_moved(each: Reported) -> bool:
        location = each.finding.location
        return (each.finding.identity, location.file if location else "") not in places

    marked = {}
    for each in sorted(report.findings, key=has_moved):
        marked[each.key] = replace(each, is_new=left[each.finding.identity] <= 0)
        left[each.finding.identity] -= 1
    checks = (replace(r, findings=tuple(marked[f.key] for f in r.findings)) for r in report.checks)
    return replace(report, checks=tuple(checks))
