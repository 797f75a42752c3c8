"""Snapshots that commit 6e197d74a2db wrote. Never rewrite them: users hold files like these."""

import json
from pathlib import Path

import pytest

from kube_blindspot.config.loader import build_config
from tests.files.samples import report_on, settled
from tests.support.snapshots import snapshot_of

EVERY_CHECK = Path(__file__).parent / "fixtures" / "format-1-every-check.json"
RELEASED = ("kyverno", "longhorn", "autoscaler", "readiness", "leases", "webhooks", "admission")
CONFIG = build_config({}, RELEASED)


def title(finding):
    subject = finding["object"]
    name = "/".join(filter(None, (subject["kind"], subject["namespace"], subject["name"])))
    return f"{finding['finding']} {name} {finding['detail']}".strip()


def outline(findings):
    """All but the wording, which a release may improve."""
    for finding in findings:
        yield f"{title(finding)}: {finding['severity']}, {finding['status']}, {finding['since']}"
        yield from sorted(f"  {c['cause']}: {c['culprit']}" for c in finding["causes"])
        yield from (f"  caused by {title(cause)}" for cause in finding["caused_by"])


def holds(kept, saved):
    if isinstance(saved, dict):
        return isinstance(kept, dict) and all(holds(kept.get(k), v) for k, v in saved.items())
    if isinstance(saved, list):
        return isinstance(kept, list) and all(any(holds(k, each) for k in kept) for each in saved)
    return kept == saved


def objects_in(snapshot):
    for item in snapshot["items"]:
        view = snapshot["tables"][item["table"]]["view"]
        yield (view["group"], view["kind"], item["object"]["metadata"]["name"]), item["object"]


@pytest.fixture
def saved():
    return json.loads(EVERY_CHECK.read_bytes())


def test_the_snapshot_has_an_object_of_every_released_record_type(saved):
    assert len({table["view"]["record"] for table in saved["tables"] if table["count"]}) == 41


def test_it_gives_the_findings_that_the_release_gave():
    report = report_on(EVERY_CHECK, config=CONFIG, now=None)
    assert report["checks"] == {name: {"state": "active"} for name in RELEASED}
    expected = EVERY_CHECK.with_suffix(".txt").read_text().splitlines()
    assert list(outline(report["findings"])) == expected


def test_every_saved_field_of_every_saved_object_is_still_read(saved):
    kept = list(objects_in(json.loads(snapshot_of(settled(EVERY_CHECK, config=CONFIG, now=None)))))
    lost = [
        identity
        for identity, item in objects_in(saved)
        if not any(other == identity and holds(again, item) for other, again in kept)
    ]
    assert lost == []
