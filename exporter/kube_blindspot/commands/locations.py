"""Gives each finding of a report its file and line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.documents.positions import FieldPath
from kube_blindspot.engine.report import Report, Reported
from kube_blindspot.model.results import Finding
from kube_blindspot.sources.files import FileSource
from kube_blindspot.sources.files.locating import Locator


def _places(finding: Finding) -> Iterator[tuple[ObjectRef, FieldPath]]:
    """The best first."""
    yield from (cause.place for cause in finding.causes if cause.place)
    yield finding.object, ()


def located(report: Report, files: FileSource, locator: Locator) -> Report:
    wanted: dict[tuple[str, str], set[Key]] = defaultdict(set)
    for reported in (*report.findings, *(each.reported for each in report.ignored)):
        for ref, _ in _places(reported.finding):
            wanted[ref.group, ref.kind].add((ref.namespace, ref.name))
    origins = {
        (*kind, *key): origin
        for kind, keys in wanted.items()
        for key, origin, _ in files.find(*kind, keys)
    }

    def place(reported: Reported) -> Reported:
        for ref, path in _places(reported.finding):
            if origin := origins.get((ref.group, ref.kind, ref.namespace, ref.name)):
                finding = replace(reported.finding, location=locator.locate(origin, path))
                return replace(reported, finding=finding)
        return reported

    checks = (
        replace(
            result,
            findings=tuple(map(place, result.findings)),
            ignored=tuple(replace(each, reported=place(each.reported)) for each in result.ignored),
        )
        for result in report.checks
    )
    return replace(report, checks=tuple(checks))
