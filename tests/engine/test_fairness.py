"""One slow check must not hold up the others. Steps are counted, and never timed."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from kube_blindspot.cluster.view import derived
from kube_blindspot.engine.report import CheckState
from kube_blindspot.model.check import Judge
from tests.support.builders.widgets import BROKEN, WIDGET_CHECK, WIDGETS, judging_with, widget
from tests.support.judging import Watched
from tests.support.servers.process import eventually

SLOW = judging_with(
    lambda *_: (), name="slow", finding_types=(replace(BROKEN, name="slow"),), metrics=()
)


@pytest.fixture
async def stalled():
    """Two checks under the real loop. The pass of the first never ends."""
    watched = Watched((SLOW, WIDGET_CHECK), [widget("a")])
    watched.engine.passes["slow"].runner.evaluate = lambda: iter(lambda: None, "never")
    task = asyncio.create_task(watched.engine.run(lambda _: None))
    await until(lambda: watched.engine.passes["slow"].running)
    yield watched
    task.cancel()


async def until(is_true):
    await asyncio.to_thread(eventually, is_true)


def result(watched, name):
    return next(each for each in watched.engine.report.checks if each.check.name == name)


async def test_a_check_publishes_while_another_is_still_judging(stalled):
    stalled.apply(widget("a", broken=True), settle=False)
    await until(lambda: result(stalled, "widgets").findings)
    assert stalled.engine.passes["slow"].running


async def test_a_result_over_two_minutes_behind_is_blind(stalled):
    stalled.clock.now += timedelta(seconds=121)
    await until(lambda: result(stalled, "slow").state is CheckState.BLIND)
    await until(lambda: result(stalled, "widgets").state is CheckState.ACTIVE)
    assert "over two minutes old" in result(stalled, "slow").reason
    assert (stalled.engine.passes["slow"].age, stalled.engine.passes["widgets"].age) == (121, 0)


def test_a_throttled_question_runs_once_in_a_pass_that_outlasts_its_throttle():
    runs = []

    @derived(throttle=timedelta(seconds=5))
    def everything(cluster):
        runs.append(len(list(cluster.table(WIDGETS))))
        return len(runs)

    def judge(cluster, _):
        everything(cluster)
        return ()

    watched = Watched(
        replace(WIDGET_CHECK, judges=(Judge(lambda _: range(20), judge),)), [widget("a")]
    )
    watched.advance(seconds=5)
    watched.apply(widget("b"), settle=False)
    runs.clear()
    for number, _ in enumerate(watched.engine.passes["widgets"].runner.evaluate()):
        watched.clock.now += timedelta(seconds=6)
        watched.apply(widget(f"new-{number}"), settle=False)
    assert runs == [2]
