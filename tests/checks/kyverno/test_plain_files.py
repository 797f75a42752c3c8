"""Files as people write them: no Deployment, and nothing that the API server would add."""

import pytest

from kube_blindspot.checks.kyverno.check import KYVERNO
from tests.checks.kyverno.test_blocked import BLOCK, BLOCKED, NO_LIMITS, namespaces
from tests.support.builders.kube import manifest
from tests.support.builders.kyverno import (
    account,
    config,
    controller,
    generating,
    labelling,
    matching,
    policy,
)
from tests.support.judging import Judged

SHOP = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}
HIDES_SHOP = "[*/*,shop,*]"


def filters_in(namespace, filters=HIDES_SHOP):
    return manifest("v1", "ConfigMap", "kyverno", namespace, data={"resourceFilters": filters})


@pytest.mark.parametrize(
    ("around", "blocked"),
    [
        ([filters_in("policies")], True),
        ([filters_in("policies"), filters_in("other", "")], True),
        ([filters_in("policies"), filters_in("other")], False),
        ([filters_in("policies"), filters_in("kyverno", "")], False),
        ([filters_in("policies"), controller()], False),
    ],
)
def test_without_the_deployment_the_only_config_map_with_filters_counts(around, blocked):
    judged = Judged(KYVERNO, [policy(labelling()), account(), *around])
    assert judged.causes(BLOCKED) == [("resource_filter", HIDES_SHOP)] * blocked


@pytest.mark.parametrize(("around", "blocked"), [([], True), ([controller("v1.10.7")], False)])
def test_a_namespace_selector_on_namespaces_needs_no_known_version(around, blocked):
    rule = namespaces(namespaceSelector={"matchLabels": {"team": "a"}})
    team = manifest("v1", "Namespace", "shop", labels={"team": "a"})
    judged = Judged(KYVERNO, [rule, config(), team, NO_LIMITS, *around])
    cause = "namespace_selector_on_namespace", f"{BLOCK}.namespaceSelector"
    assert judged.causes(BLOCKED) == [cause] * blocked


@pytest.mark.parametrize(("operator", "pending"), [("In", 1), ("NotIn", 0)])
def test_a_namespace_has_its_name_as_a_label(operator, pending):
    term = {"key": "kubernetes.io/metadata.name", "operator": operator, "values": ["shop"]}
    by_name = {"matchExpressions": [term]}
    for rule in (
        generating(matching("Namespace", selector=by_name)),
        labelling(matching("ServiceAccount", namespaceSelector=by_name)),
    ):
        judged = Judged(KYVERNO, [policy(rule), config(), SHOP, account(), NO_LIMITS])
        assert judged.metric("kyverno_rule_pending_targets") == [pending]
