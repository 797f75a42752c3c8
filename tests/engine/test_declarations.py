"""What a check must declare, and what it may not declare twice."""

from dataclasses import replace

import pytest

from kube_blindspot.checks.registry import ALL_CHECKS
from kube_blindspot.config.loader import build_config
from kube_blindspot.kube.pods import PODS
from kube_blindspot.model.results import Unjudged
from kube_blindspot.model.settings import RateSettings
from tests.support.builders.widgets import WIDGET_CHECK, judging_with, widget
from tests.support.judging import Judged


def test_reading_an_undeclared_kind_fails_a_checks_test():
    def judge(cluster, _):
        return list(cluster.table(PODS))

    assert Judged(judging_with(judge, optional=(PODS,)), [widget("a")]).state == "active"
    with pytest.raises(AssertionError, match="the kind pods"):
        Judged(judging_with(judge), [widget("a")])


def test_giving_an_undeclared_reason_fails_a_checks_test():
    def judge(*_):
        yield Unjudged("odd", "Widget/a", "It is odd.")

    declared = judging_with(judge, unjudged_reasons={"odd": "An odd widget."})
    assert Judged(declared, [widget("a")]).unjudged() == [("odd", "Widget/a")]
    with pytest.raises(AssertionError, match="the reason odd"):
        Judged(judging_with(judge), [widget("a")])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "leases"}, "the check leases"),
        (
            {"finding_types": ALL_CHECKS[0].finding_types[:1]},
            "the finding type kyverno_rule_blocked",
        ),
        ({"metrics": ALL_CHECKS[0].metrics[:1]}, "the metric kyverno_rule_matched_resources"),
    ],
)
def test_a_name_declared_twice_is_refused(changes, message):
    with pytest.raises(ValueError, match=f"{message} is declared twice"):
        build_config({}, checks=(*ALL_CHECKS, replace(WIDGET_CHECK, **changes)))


def test_two_checks_with_one_type_of_settings_each_get_their_own():
    def judge(cluster, _):
        yield Unjudged("threshold", str(cluster.settings(RateSettings).threshold), "")

    first = judging_with(judge, settings=RateSettings, unjudged_reasons={"threshold": ""})
    second = replace(first, name="gadgets", finding_types=(), metrics=())
    config = {"checks": {"widgets": {"threshold": 4}, "gadgets": {"threshold": 9}}}
    report = Judged((first, second), [widget("a")], config=config).report
    assert {u["check"]: u["subject"] for u in report["unjudged"]} == {
        "widgets": "4",
        "gadgets": "9",
    }
