from datetime import UTC, datetime

import pytest

from kube_blindspot.expressions.cron import next_run

THURSDAY = datetime(2026, 7, 2, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("schedule", "expected"),
    [
        ("0 18 * * *", "07-03 18:00"),
        ("@weekly", "07-05 00:00"),
        ("0 9 ? * MON-wed", "07-06 09:00"),
        ("20/15 * * * *", "07-02 18:20"),
        # Either day will do, unless one of them is a plain star.
        ("0 0 */10 * sat", "07-04 00:00"),
        ("0 0 */1 * sat", "07-04 00:00"),
        ("0 0 10 * */3", "07-04 00:00"),
        ("0 0 * * 1/6", "07-06 00:00"),
    ],
)
def test_next_run(schedule, expected):
    assert f"{next_run(schedule, THURSDAY):%m-%d %H:%M}" == expected


@pytest.mark.parametrize("schedule", ["", "@never", "0 0 0 * * *", "61 * * * *"])
def test_an_invalid_schedule_is_named(schedule):
    with pytest.raises(ValueError, match="not a cron schedule"):
        next_run(schedule, THURSDAY)
