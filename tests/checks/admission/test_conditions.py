"""Conditions that keep a policy from some requests, in files as small as a user's."""

import pytest

from kube_blindspot.checks.admission.check import ADMISSION
from tests.checks.admission.test_engines import (
    BOTH,
    PARENT,
    PRODUCTION,
    SCALE,
    kyverno,
    kyverno_webhook,
)
from tests.support.builders.admission import AT_MOST_3, KIND, NOT_ROUTED, bypass_causes, vap
from tests.support.judging import Judged


def condition(key, operator, value):
    return {"key": f"{{{{ {key} }}}}", "operator": operator, "value": value}


def operation(operator, value):
    return condition("request.operation || 'BACKGROUND'", operator, value)


@pytest.mark.parametrize(
    ("expression", "on_update"),
    [
        ("request.operation == 'CREATE'", False),
        ("request.operation != 'UPDATE'", False),
        ("request.operation in ['CREATE', 'DELETE']", False),
        ("request.operation != 'DELETE'", True),
        ("request.operation in ['CREATE', 'UPDATE']", True),
        ("request.operation == 'CREATE' || object.spec.paused", True),
    ],
)
def test_a_match_condition_may_limit_replicas_only_on_create(expression, on_update):
    conditions = [{"name": "when", "expression": expression}]
    for objects in (
        vap(PARENT, spec={"matchConditions": conditions}),
        [kyverno("Deployment", celPreconditions=conditions)],
    ):
        assert (SCALE in bypass_causes(Judged(ADMISSION, objects))) == on_update


@pytest.mark.parametrize(
    ("passes", "on_update"),
    [("!= 'CREATE'", False), ("== 'UPDATE'", False), ("== 'DELETE'", True), ("!= 'UPDATE'", True)],
)
def test_a_validation_may_let_updates_pass(passes, on_update):
    objects = vap(PARENT, expression=f"request.operation {passes} || {AT_MOST_3}")
    assert (SCALE in bypass_causes(Judged(ADMISSION, objects))) == on_update


@pytest.mark.parametrize(
    ("preconditions", "on_update"),
    [
        ({"all": [operation("Equals", "CREATE")]}, False),
        ({"any": [operation("AnyIn", ["CREATE"])]}, False),
        ([operation("NotEquals", "UPDATE")], False),
        ({"all": [operation("NotEquals", "DELETE")]}, True),
        ({"all": [operation("Equals", "*")]}, True),
        ({"any": [operation("Equals", "CREATE"), operation("Equals", "UPDATE")]}, True),
    ],
)
def test_a_precondition_may_limit_replicas_only_on_create(preconditions, on_update):
    objects = [kyverno("Deployment", preconditions=preconditions)]
    assert (SCALE in bypass_causes(Judged(ADMISSION, objects))) == on_update


def test_a_companion_for_creates_closes_nothing():
    only_create = {"all": [operation("Equals", "CREATE")]}
    companion = kyverno("Deployment/scale", name="companion", preconditions=only_create)
    assert bypass_causes(Judged(ADMISSION, [kyverno("Deployment"), companion])) == {SCALE: {KIND}}


@pytest.mark.parametrize(
    "more",
    [
        {"preconditions": {"all": [condition("request.object.kind", "Equals", "Deployment")]}},
        {"celPreconditions": [{"name": "a", "expression": "object.kind == 'Deployment'"}]},
        {
            "validate": {
                "cel": {"expressions": [{"expression": f"object.kind=='Scale'||{AT_MOST_3}"}]}
            }
        },
    ],
)
def test_a_kyverno_rule_that_tests_the_kind_lets_the_scale_pass(more):
    judged = Judged(ADMISSION, [kyverno("Deployment", "Deployment/scale", **more)])
    assert (bypass_causes(judged), judged.unjudged()) == ({SCALE: {KIND}}, [])


def test_unknown_namespaces_do_not_hide_a_bypass_behind_kyvernos_selector():
    hook = kyverno_webhook("deployments")
    hook["webhooks"][0] |= PRODUCTION
    assert bypass_causes(Judged(ADMISSION, [kyverno("Deployment"), hook])) == {
        SCALE: {KIND, NOT_ROUTED}
    }


def test_a_policy_may_depend_on_replicas_through_its_condition_alone():
    many = [{"name": "many", "expression": "object.spec.replicas > 3"}]
    never = {"cel": {"expressions": [{"expression": "false"}]}}
    for rules, expected in (([PARENT], {SCALE: {NOT_ROUTED}}), ([BOTH], {})):
        objects = vap(*rules, expression="false", spec={"matchConditions": many})
        assert bypass_causes(Judged(ADMISSION, objects)) == expected
    objects = [kyverno("Deployment", validate=never, celPreconditions=many)]
    assert bypass_causes(Judged(ADMISSION, objects)) == {SCALE: {KIND, NOT_ROUTED}}


def denying(*conditions):
    too_many = condition("request.object.spec.replicas", "GreaterThan", 3)
    return {"deny": {"conditions": {"all": [too_many, *conditions]}}}


@pytest.mark.parametrize(("only", "on_update"), [("CREATE", False), ("UPDATE", True)])
def test_a_deny_condition_may_limit_replicas_only_on_create(only, on_update):
    objects = [kyverno("Deployment", validate=denying(operation("Equals", only)))]
    assert (SCALE in bypass_causes(Judged(ADMISSION, objects))) == on_update


def gated_by(field):
    """Policies that are sent the Scale, and limit replicas only if `field` has some value."""
    in_cel = [
        {"name": "a", "expression": f"object.?{field.replace('.', '.?')}.orValue('') == 'web'"}
    ]
    plain = condition(f"request.object.{field} || ''", "Equals", "web")
    kinds = "Deployment", "Deployment/scale"
    return [
        vap(BOTH, spec={"matchConditions": in_cel}),
        [kyverno(*kinds, celPreconditions=in_cel)],
        [kyverno(*kinds, preconditions={"all": [plain]})],
        [kyverno(*kinds, validate=denying(plain))],
    ]


@pytest.mark.parametrize("policy", range(4))
@pytest.mark.parametrize(
    ("field", "causes"),
    [
        ("metadata.labels.tier", {SCALE: {KIND}}),
        ("metadata.annotations.tier", {SCALE: {KIND}}),
        ("spec.template.metadata.labels.tier", {SCALE: {KIND}}),
        ("metadata.name", {}),
    ],
)
def test_a_condition_on_what_a_scale_lacks_lets_it_pass(policy, field, causes):
    judged = Judged(ADMISSION, gated_by(field)[policy])
    assert (bypass_causes(judged), judged.unjudged()) == (causes, [])
