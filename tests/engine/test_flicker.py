"""A fault that is true most of the time."""

from datetime import timedelta

from tests.support.builders.widgets import WIDGET_CHECK, widget
from tests.support.judging import Watched

STEP = timedelta(seconds=5)


def flicker(watched, bad, good, times):
    """The finding's status at the end of each good moment."""
    seen = []
    for _ in range(times):
        watched.apply(widget("a", broken=True))
        watched.advance(STEP, seconds=bad)
        watched.apply(widget("a"))
        watched.advance(STEP, seconds=good)
        seen.append("".join(found["status"] for found in watched.findings()))
    return seen


def test_it_fires_on_time_and_has_no_gap_after_the_first():
    watched = Watched(WIDGET_CHECK, [widget("a")])
    assert flicker(watched, 90, 5, 9) == ["", *["pending"] * 5, *["firing"] * 3]
    watched.advance(STEP, seconds=20)
    assert watched.findings() == []


def test_gaps_may_be_long_beside_a_short_hold():
    watched = Watched(
        WIDGET_CHECK, [widget("a")], config={"findings": {"widget_broken": {"hold": "2m"}}}
    )
    assert flicker(watched, 90, 60, 5) == ["", *["firing"] * 4]


def test_a_fault_that_is_mostly_false_never_fires():
    assert set(flicker(Watched(WIDGET_CHECK, [widget("a")]), 20, 40, 30)) == {""}


def test_a_long_gap_starts_the_hold_again():
    watched = Watched(WIDGET_CHECK, [widget("a")])
    assert flicker(watched, 540, 360, 3) == [""] * 3
    watched.apply(widget("a", broken=True))
    assert watched.only()["status"] == "pending"


def test_a_steady_alert_outlasts_a_good_moment_and_ends_soon_after_a_fix():
    watched = Watched(WIDGET_CHECK, [widget("a")])
    assert flicker(watched, 3600, 10, 1) == ["firing"]
    watched.advance(seconds=5)
    assert watched.findings() == []


def test_an_old_outage_does_not_keep_a_rare_fault_open():
    watched = Watched(WIDGET_CHECK, [widget("a")])
    flicker(watched, 3600, 5, 1)
    assert flicker(watched, 5, 100, 10)[-2:] == ["", ""]


def test_ignoring_a_finding_ends_it_at_once():
    watched = Watched(WIDGET_CHECK, [widget("a", broken=True)])
    watched.advance(hours=1)
    watched.apply(widget("a", annotations={"kube-blindspot/ignore": "all"}, broken=True))
    assert watched.findings() == []
