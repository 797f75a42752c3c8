import pytest

from kube_blindspot.checks.schedules.check import SCHEDULES
from tests.support.builders.kube import ago, manifest, none_of
from tests.support.judging import Judged, Watched

API = "velero.io/v1"


def schedule(last=16, status=None, **spec):
    status = {"phase": "Enabled", "lastBackup": last and ago(hours=last)} | (status or {})
    made, spec = {"creationTimestamp": ago(days=60)}, {"schedule": "0 2 * * *"} | spec
    return manifest(API, "Schedule", "daily", "velero", metadata=made, spec=spec, status=status)


def backup(hours, phase="Completed", length=0.1):
    status = {"phase": phase, "startTimestamp": ago(hours=hours)}
    status["completionTimestamp"] = ago(hours=hours - length) if phase == "Completed" else None
    labels = {"velero.io/schedule-name": "daily"}
    return manifest(API, "Backup", f"daily-{hours}", "velero", labels=labels, status=status)


def location(name="main", phase="Available", **spec):
    return manifest(
        API, "BackupStorageLocation", name, "velero", spec=spec, status={"phase": phase}
    )


def judge(*objects, by=Judged):
    return by(SCHEDULES, [none_of(API, "Backup"), location(default=True), *objects])


HOURLY = {"schedule": "0 * * * *"}
TO_SPARE = {"template": {"storageLocation": "spare"}}
SHAPES = {
    "good": ([schedule(), backup(16)], None),
    "one failure": ([schedule(), backup(40), backup(16, "Failed")], None),
    "two": ([schedule(), backup(40, "PartiallyFailed"), backup(16, "Failed")], "failing"),
    "each failure expires": ([schedule(), backup(16, "Failed")], "failing"),
    "recovered": ([schedule(), backup(64, "Failed"), backup(40, "Failed"), backup(16)], None),
    "server stopped": ([schedule(64), backup(64)], "overdue"),
    "never ran": ([schedule(None)], "overdue"),
    "expired before the next": ([schedule()], None),
    "skipped": ([schedule(64, {"lastSkipped": ago(hours=5)}), backup(64)], None),
    "always slow": ([schedule(3, **HOURLY), backup(7, length=4), backup(3, "InProgress")], None),
    "hangs": ([schedule(3, **HOURLY), backup(4), backup(3, "InProgress")], "overdue"),
    "just resumed": ([schedule(0.1), backup(640), backup(0.1, "InProgress")], None),
    "invalid": ([schedule(None, {"phase": "FailedValidation"}, schedule="x")], "invalid"),
    "no location": ([schedule(**TO_SPARE), backup(16)], "location_unavailable"),
    "read-only": (
        [schedule(**TO_SPARE), location("spare", accessMode="ReadOnly")],
        "location_unavailable",
    ),
    "an unused location": ([schedule(), backup(16), location("spare", "Unavailable")], None),
    "paused for days": ([schedule(112, paused=True), backup(112)], None),
    "paused for weeks": ([schedule(352, paused=True), backup(352)], "paused"),
    "paused, and monthly": ([schedule(352, paused=True, schedule="@monthly")], None),
}


@pytest.mark.parametrize(("objects", "expected"), SHAPES.values(), ids=SHAPES)
def test_shape(objects, expected):
    judged = judge(*objects)
    assert [cause for cause, _ in judged.causes()] == [expected] * bool(expected)
    assert judged.unjudged() == []


def test_it_opens_with_no_change_names_the_last_good_backup_and_closes_with_the_next():
    watched = judge(schedule(40), backup(40), by=Watched)
    assert watched.findings() == []
    watched.advance(hours=8, minutes=3)
    assert f"daily-40, is from {ago(hours=40)}" in watched.only()["summary"]
    watched.apply(backup(-8, length=0))
    watched.advance(seconds=15)
    assert watched.findings() == []
