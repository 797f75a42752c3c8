"""What a template limits. A real Gatekeeper 3.21.1 gave these verdicts for such templates."""

import pytest

from kube_blindspot.checks.admission.check import ADMISSION
from tests.support.builders.admission import (
    KIND,
    NOT_ROUTED,
    ZERO,
    bypass_causes,
    gatekeeper,
    gatekeeper_webhook,
    namespace,
)
from tests.support.builders.kube import manifest
from tests.support.judging import Judged

GK = gatekeeper_webhook("deployments/scale", "pods/ephemeralcontainers")
COUNT = "input.review.object.spec.replicas"
DEBUGGING = "c := input.review.object.spec.ephemeralContainers[_]"
NOT_ON_UPDATE = 'input.review.operation != "UPDATE"'


def causes(*objects):
    return set().union(*bypass_causes(Judged(ADMISSION, [GK, *objects])).values())


@pytest.mark.parametrize(
    ("kinds", "rego", "expected"),
    [
        (["Deployment"], f'input.review.operation == "CREATE"; {COUNT} > 5', set()),
        ([], f'input.review.kind.kind == "Widget"; {COUNT} > 5', set()),
        (["Deployment", "Scale"], f'input.review.kind.kind == "Deployment"; {COUNT} > 5', {KIND}),
        (["Deployment", "Scale"], f"{COUNT} < 2", {ZERO}),
        (["Pod"], f"{NOT_ON_UPDATE}; {DEBUGGING}; c.securityContext.privileged", {NOT_ROUTED}),
        (["Pod"], f"{NOT_ON_UPDATE}; {DEBUGGING}; c.ports[_].hostPort", set()),
    ],
    ids=[
        "on create",
        "another kind",
        "the kind in code",
        "zero",
        "debugging",
        "no ports in a debug container",
    ],
)
def test_what_the_template_limits(kinds, rego, expected):
    assert causes(*gatekeeper(*kinds, rego=rego)) == expected


@pytest.mark.parametrize(
    ("process", "expected"), [("*", set()), ("webhook", set()), ("audit", {KIND})]
)
def test_config_excludes_a_namespace(process, expected):
    spec = {"match": [{"excludedNamespaces": ["sh*"], "processes": [process]}]}
    config = manifest("config.gatekeeper.sh/v1alpha1", "Config", "config", "a", spec=spec)
    assert causes(config, namespace("shop"), *gatekeeper("Deployment")) == expected


@pytest.mark.parametrize(
    ("rego", "has_patch"),
    [
        (f"{COUNT} > 5", True),
        # OPA reads the field before it negates, so an absent one ends the rule.
        (f"not {COUNT} <= 5", True),
        (f"not small\n}}\nsmall {{\n{COUNT} <= 5", False),
        (f"{COUNT} < 2", False),
    ],
    ids=["an upper limit", "a negation", "it would refuse zero", "it would let zero pass"],
)
def test_adding_scale_is_a_patch_only_if_zero_is_judged_as_on_the_object(rego, has_patch):
    found = Judged(ADMISSION, [GK, *gatekeeper("Deployment", rego=rego)]).only()["causes"]
    assert any(step["patch"] for cause in found for step in cause["steps"]) is has_patch
