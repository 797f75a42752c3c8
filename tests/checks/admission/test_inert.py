"""Rules that can refuse nothing. The real API server is the oracle for its own policies."""

import json

import pytest

from kube_blindspot.checks.admission.check import ADMISSION
from tests.support.builders.admission import gatekeeper, gatekeeper_webhook, rule, vap, workload
from tests.support.builders.kube import manifest, merged, none_of
from tests.support.judging import Judged
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes

INERT = "admission_rule_inert"
DEPLOYMENTS = rule("deployments")
WITH_PARAMETER = {"paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}}


def parameter(name, action="Allow"):
    named = {"name": name, "namespace": "default", "parameterNotFoundAction": action}
    return {"spec": WITH_PARAMETER, "paramRef": named}


SHAPES = {
    "works": ([DEPLOYMENTS], {}, None),
    "singular": ([rule("deployment")], {}, "no_such_kind"),
    "core-group": ([rule("deployments", groups=[""])], {}, "no_such_kind"),
    "one-of-two": ([rule("deployment", "deployments")], {}, None),
    "other-policy": ([DEPLOYMENTS], {"policyName": "gone"}, "policy_missing"),
    "no-parameter": ([DEPLOYMENTS], parameter("gone"), "parameter_missing"),
    "denies-without": ([DEPLOYMENTS], parameter("gone", "Deny"), None),
    "has-parameter": ([DEPLOYMENTS], parameter("limits"), None),
}


def test_a_policy_is_inert_exactly_when_the_api_server_lets_a_breach_in(plane):
    kube = plane.kube
    kube.apply(manifest("v1", "ConfigMap", "limits", "default"))
    for name, (rules, options, _) in SHAPES.items():
        only = {"objectSelector": {"matchLabels": {"shape": name}}}
        kube.apply(*vap(*rules, name=name, match=only, **options))

    def lets_in(name):
        breach = workload("Deployment", "web", 9, "default", labels={"shape": name})
        path = kube.path("apps/v1", "Deployment", "", "default") + "?dryRun=All"
        return kube.request("POST", path, breach)[0] == 201

    expected = {name: cause for name, (*_, cause) in SHAPES.items() if cause}
    becomes(lambda: set(filter(lets_in, SHAPES)), set(expected))
    done = blindspot(
        "check", "--checks=admission", "-ojson", "--kubeconfig", plane.admin_kubeconfig
    )
    inert = [f for f in json.loads(done.stdout)["findings"] if f["finding"] == INERT]
    assert {f["object"]["name"]: f["causes"][0]["cause"] for f in inert} == expected


def causes(*objects):
    return [cause for cause, _ in Judged(ADMISSION, [gatekeeper_webhook(), *objects]).causes(INERT)]


def test_a_policy_for_an_operator_that_is_not_installed_yet_is_no_fault():
    assert causes(*vap(rule("widgets", groups=["example.org"]))) == []


def test_a_binding_that_only_warns_was_never_to_refuse():
    assert causes(*vap(DEPLOYMENTS, policyName="gone", validationActions=["Warn"])) == []


def sync(kind, group="networking.k8s.io"):
    spec = {"gvks": [{"group": group, "version": "v1", "kind": kind}]}
    return manifest("syncset.gatekeeper.sh/v1alpha1", "SyncSet", "sync", spec=spec)


@pytest.mark.parametrize(
    ("synced", "spec", "expected"),
    [
        (sync("Service", ""), {}, ["inventory_not_synced"]),
        (sync("Ingress"), {}, []),
        (sync("Service", ""), {"enforcementAction": "dryrun"}, []),
    ],
)
def test_a_constraint_that_reads_a_kind_which_is_not_synced(synced, spec, expected):
    rego = 'other := data.inventory.namespace[_][_]["Ingress"][_]'
    no_config = none_of("config.gatekeeper.sh/v1alpha1", "Config")
    assert causes(*gatekeeper("Pod", rego=rego, **spec), synced, no_config) == expected


@pytest.mark.parametrize(("seen", "expected"), [(2, ["does_not_compile"]), (1, [])])
def test_a_template_that_does_not_compile_as_it_stands(seen, expected):
    template, constraint = gatekeeper("Pod")
    errors = [{"code": "ingest_error", "message": "undefined function strings.any"}]
    status = {"byPod": [{"id": "a", "observedGeneration": seen, "errors": errors}]}
    broken = merged(template, {"metadata": {"generation": 2}, "status": status})
    assert causes(broken, constraint) == expected
