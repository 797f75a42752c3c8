"""What only running a policy's expressions can tell."""

import pytest

from kube_blindspot.checks.admission.check import ADMISSION
from tests.checks.admission.test_engines import BOTH, DEBUG, SCALE, kyverno, validating_policy
from tests.support.builders.admission import (
    AT_MOST_3,
    KIND,
    VIOLATED,
    bypass_causes,
    gatekeeper,
    gatekeeper_webhook,
    namespace,
    rule,
    vap,
    workload,
)
from tests.support.judging import Judged, Watched

PODS = rule("pods", DEBUG, groups=[""])
TRUSTED = "c.image.startsWith('example.org/')"
USUAL = "(object.spec.containers + object.spec.?initContainers.orValue([]))"
EVERY = f"({USUAL} + object.spec.?ephemeralContainers.orValue([])).all(c, {TRUSTED})"


def when(condition):
    return {"spec": {"matchConditions": [{"name": "a", "expression": condition}]}}


@pytest.mark.parametrize(
    ("options", "causes"),
    [
        ({"expression": f"object.kind.startsWith('D') ? {AT_MOST_3} : true"}, {SCALE: {KIND}}),
        (when("!has(request.subResource)"), {SCALE: {KIND}}),
        ({"expression": f"object.kind.matches('^(Depl|Scale)') ? {AT_MOST_3} : true"}, {}),
        (when("request.operation == 'UPDATE'"), {}),
    ],
)
def test_whether_a_limit_survives_a_scale(options, causes):
    judged = Judged(ADMISSION, vap(BOTH, **options))
    assert (bypass_causes(judged), judged.unjudged()) == (causes, [])


@pytest.mark.parametrize(
    ("expression", "is_bypassed"),
    [
        (EVERY, False),
        (f"request.operation == 'UPDATE' || {EVERY}", True),
        (f"{USUAL}.all(c, {TRUSTED})", True),
        (EVERY.replace(TRUSTED, "has(c.readinessProbe)"), False),
        ("object.spec.containers.all(c, has(c.readinessProbe))", False),
    ],
    ids=[
        "reads them",
        "passes updates",
        "does not read them",
        "a rule on probes",
        "they can have no probe",
    ],
)
@pytest.mark.parametrize("engine", ["api server", "kyverno"])
def test_whether_a_rule_on_containers_covers_a_debug_container(engine, expression, is_bypassed):
    in_kyverno = [validating_policy(PODS, validations=[{"expression": expression}])]
    objects = in_kyverno if engine == "kyverno" else vap(PODS, expression=expression)
    assert (DEBUG in bypass_causes(Judged(ADMISSION, objects))) is is_bypassed


@pytest.mark.parametrize(("operation", "is_bypassed"), [("CREATE", True), ("UPDATE", False)])
def test_a_precondition_that_passes_every_update(operation, is_bypassed):
    condition = {"key": "{{ request.operation }}", "operator": "Equals", "value": operation}
    pattern = {"spec": {"=(ephemeralContainers)": [{"image": "example.org/*"}]}}
    policy = kyverno("Pod", validate={"pattern": pattern}, preconditions={"all": [condition]})
    assert (DEBUG in bypass_causes(Judged(ADMISSION, [policy]))) is is_bypassed


def test_a_live_workload_that_breaks_a_limit_until_it_is_scaled_back():
    workloads = workload("Deployment", "web", 9), workload("Deployment", "small", 3)
    watched = Watched(ADMISSION, [*vap(BOTH), namespace("shop"), *workloads])
    assert watched.names(VIOLATED) == ["web"]
    assert "9 replicas" in watched.only(VIOLATED)["summary"]
    watched.apply(workload("Deployment", "web", 3))
    watched.advance(seconds=15)
    assert watched.names(VIOLATED) == []


@pytest.mark.parametrize(
    "options",
    [
        {"expression": f"{AT_MOST_3} || object.spec.replicas <= oldObject.spec.replicas"},
        {"validationActions": ["Audit"]},
        {"match": {"objectSelector": {"matchLabels": {"tier": "web"}}}},
        {"expression": f"{AT_MOST_3} || request.userInfo.username == 'admin'"},
    ],
    ids=["may stay", "only audits", "not selected", "depends on the user"],
)
def test_a_count_that_the_limit_does_not_provably_refuse(options):
    objects = [*vap(BOTH, **options), namespace("shop"), workload("Deployment", "web", 9)]
    assert Judged(ADMISSION, objects).names(VIOLATED) == []


def test_a_template_that_needs_more_than_the_count_is_not_patched_to_take_a_scale():
    rego = "not input.review.object.spec.selector.off; input.review.object.spec.replicas > 3"
    hook = gatekeeper_webhook(SCALE)
    [cause] = Judged(ADMISSION, [hook, *gatekeeper("Deployment", rego=rego)]).only()["causes"]
    assert [step["patch"] for step in cause["steps"]] == [None]
    judged = Judged(ADMISSION, [hook, *gatekeeper("Deployment", "Scale", rego=rego)])
    assert [reason for reason, _ in judged.unjudged()] == ["opaque_condition"]


def test_a_rule_on_probes_is_not_told_to_refuse_every_debug_container():
    expression = EVERY.replace(TRUSTED, "has(c.readinessProbe)")
    assert Judged(ADMISSION, vap(rule("pods", groups=[""]), expression=expression)).findings() == []
