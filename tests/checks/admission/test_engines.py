"""ValidatingAdmissionPolicy, Kyverno and Gatekeeper."""

import pytest

from kube_blindspot.checks.admission.check import ADMISSION
from tests.support.builders.admission import (
    AT_MOST_3,
    KIND,
    NOT_ROUTED,
    ZERO,
    bypass_causes,
    gatekeeper,
    gatekeeper_webhook,
    namespace,
    rule,
    scalable_crd,
    vap,
    webhook,
)
from tests.support.builders.kube import manifest, merged, none_of
from tests.support.judging import Judged, Watched

SCALE, DEBUG = "deployments/scale", "pods/ephemeralcontainers"
PARENT, BOTH = rule("deployments"), rule("deployments", SCALE)
LABEL = {"matchLabels": {"tier": "web"}}
PRODUCTION = {"namespaceSelector": {"matchLabels": {"env": "prod"}}}
READS_DEBUG = {"expression": "!has(object.spec.ephemeralContainers)"}
CAP = {"pattern": {"spec": {"replicas": "<=3"}}}


def deny(variable):
    condition = {"key": f"{{{{ {variable} }}}}", "operator": "GreaterThan", "value": 3}
    return {"deny": {"conditions": {"any": [condition]}}}


def kyverno(*kinds, validate=CAP, action="Enforce", name="limit", within="", block=None, **more):
    match = {"any": [{"resources": {"kinds": [*kinds]} | (block or {})}]}
    validate = validate | ({"failureAction": action} if action else {})
    rules = [{"name": "cap", "match": match, "validate": validate} | more]
    kind = "Policy" if within else "ClusterPolicy"
    return manifest("kyverno.io/v1", kind, name, within, spec={"rules": rules})


def validating_policy(*rules, within="", **spec):
    kind = "NamespacedValidatingPolicy" if within else "ValidatingPolicy"
    return manifest(
        "policies.kyverno.io/v1", kind, "cel", within, spec=vap(*rules)[0]["spec"] | spec
    )


def kyverno_webhook(*resources):
    return webhook("Validating", "kyverno", "validate.kyverno.svc-fail", ("a", "b"), resources)


def scale(*causes):
    return {SCALE: set(causes)}


def scoped(point):
    actions = [{"action": "deny", "enforcementPoints": [{"name": point}]}]
    return {"enforcementAction": "scoped", "scopedEnforcementActions": actions}


GK = gatekeeper_webhook(SCALE, DEBUG)
DEBUG_PATTERN = {"pattern": {"spec": {"=(ephemeralContainers)": [{"image": "example.org/*"}]}}}
CASES = {
    "vap: not routed": (vap(PARENT), scale(NOT_ROUTED)),
    "vap: both causes": (
        vap(PARENT, expression=f"['Deployment'].all(k, object.kind != k) || {AT_MOST_3}"),
        scale(NOT_ROUTED, KIND),
    ),
    "vap: another kind": (vap(PARENT, expression=f"object.kind != 'Job' || {AT_MOST_3}"), {}),
    "vap: zero": (
        vap(BOTH, expression="!has(object.spec.replicas) || object.spec.replicas > 0"),
        scale(ZERO),
    ),
    "vap: optional fields": (
        vap(PARENT, expression="object.?spec.?replicas.orValue(1) < 4"),
        scale(NOT_ROUTED),
    ),
    "vap: an index": (vap(PARENT, expression="object.spec['replicas'] < 4"), scale(NOT_ROUTED)),
    "vap: a comment": (vap(PARENT, expression="true // object.spec.replicas"), {}),
    "vap: a longer name": (vap(PARENT, expression="object.spec.replicasMax < 4"), {}),
    "vap: an unused variable": (
        vap(
            PARENT, expression="true", spec={"variables": [{"name": "a", "expression": AT_MOST_3}]}
        ),
        {},
    ),
    "vap: namespaces unknown": (vap(PARENT, match=PRODUCTION), scale(NOT_ROUTED)),
    "vap: a companion for some namespaces": (
        [
            *vap(PARENT),
            *vap(rule(SCALE), name="too", match=PRODUCTION),
            namespace("a", env="prod"),
            namespace("b"),
        ],
        scale(NOT_ROUTED),
    ),
    "vap: a Kyverno companion": ([*vap(PARENT), kyverno("Deployment/scale")], {}),
    "vap: debugging, beside an unrelated policy": (
        [*vap(rule("pods", groups=[""]), **READS_DEBUG), kyverno("Pod", validate=DEBUG_PATTERN)],
        {DEBUG: {NOT_ROUTED}},
    ),
    "vap: debugging, with a companion": (
        [
            *vap(rule("pods", groups=[""]), **READS_DEBUG),
            *vap(rule(DEBUG, groups=[""]), name="too", **READS_DEBUG),
        ],
        {},
    ),
    "vap: a cluster-scoped custom resource": (
        [scalable_crd(namespaced=False), *vap(rule("widgets", groups=["*"]), match=PRODUCTION)],
        {"widgets/scale": {NOT_ROUTED}},
    ),
    "kyverno: the parent": ([kyverno("Deployment")], scale(NOT_ROUTED, KIND)),
    "kyverno: with its webhook": (
        [kyverno("Deployment"), kyverno_webhook("deployments")],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: routed for another policy": (
        [kyverno("Deployment"), kyverno_webhook("deployments", SCALE)],
        scale(KIND),
    ),
    "kyverno: a stale webhook": (
        [kyverno("Deployment", "Deployment/scale"), kyverno_webhook("deployments")],
        scale(NOT_ROUTED),
    ),
    **{
        f"kyverno: {kind}": ([kyverno("Deployment", kind)], {})
        for kind in ("Deployment/scale", "Deployment.scale", "apps/v1/Deployment/scale", "*/scale")
    },
    "kyverno: a companion": ([kyverno("Deployment"), kyverno("Deployment/scale", name="too")], {}),
    "kyverno: an auditing companion": (
        [kyverno("Deployment"), kyverno("Deployment/scale", name="too", action="Audit")],
        scale(KIND),
    ),
    "kyverno: a namespaced companion": (
        [
            kyverno("Deployment"),
            kyverno("Deployment/scale", within="a"),
            namespace("a"),
            namespace("b"),
        ],
        scale(KIND),
    ),
    "kyverno: a namespaced policy": ([kyverno("Deployment", within="a")], scale(NOT_ROUTED, KIND)),
    "kyverno: audit": ([kyverno("Deployment", action="Audit")], {}),
    "kyverno: audit by default": ([kyverno("Deployment", action="")], {}),
    "kyverno: the older action": (
        [
            merged(
                kyverno("Deployment", action=""), {"spec": {"validationFailureAction": "enforce"}}
            )
        ],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: an override": (
        [
            kyverno(
                "Deployment",
                action="Audit",
                validate=CAP
                | {"failureActionOverrides": [{"action": "Enforce", "namespaces": ["prod-*"]}]},
            )
        ],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: background only": (
        [merged(kyverno("Deployment"), {"spec": {"admission": False}})],
        {},
    ),
    "kyverno: create only": ([kyverno("Deployment", block={"operations": ["CREATE"]})], {}),
    "kyverno: a selector": (
        [kyverno("Deployment", "Deployment/scale", block={"selector": LABEL})],
        scale(KIND),
    ),
    "kyverno: scale excluded": (
        [kyverno("Deployment", "*/scale", exclude={"resources": {"kinds": ["*/scale"]}})],
        scale(KIND),
    ),
    "kyverno: admins excluded": (
        [kyverno("Deployment", exclude={"any": [{"clusterRoles": ["admin"]}]})],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: deny": (
        [kyverno("Deployment", validate=deny("request.object.spec.replicas"))],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: cel": (
        [kyverno("Deployment", validate={"cel": {"expressions": [{"expression": AT_MOST_3}]}})],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: any pattern": (
        [kyverno("Deployment", validate={"anyPattern": [CAP["pattern"]]})],
        scale(NOT_ROUTED, KIND),
    ),
    "kyverno: only the message": (
        [
            kyverno(
                "Deployment", validate=deny("a") | {"message": "{{request.object.spec.replicas}}"}
            )
        ],
        {},
    ),
    "kyverno: zero": (
        [kyverno("Deployment", "*/scale", validate={"pattern": {"spec": {"=(replicas)": ">1"}}})],
        scale(ZERO),
    ),
    "kyverno: a custom resource": (
        [scalable_crd(), kyverno("Widget")],
        {"widgets/scale": {NOT_ROUTED, KIND}},
    ),
    "kyverno: Pod includes debugging": ([kyverno("Pod", validate=DEBUG_PATTERN)], {}),
    "kyverno: but not on create": (
        [kyverno("Pod", validate=DEBUG_PATTERN, block={"operations": ["CREATE"]})],
        {DEBUG: {KIND}},
    ),
    "kyverno cel: the parent": ([validating_policy(PARENT)], scale(NOT_ROUTED)),
    "kyverno cel: namespaced": ([validating_policy(PARENT, within="a")], scale(NOT_ROUTED)),
    "kyverno cel: both": ([validating_policy(BOTH)], {}),
    "kyverno cel: audit": ([validating_policy(PARENT, validationActions=["Audit"])], {}),
    "kyverno cel: background only": (
        [validating_policy(PARENT, evaluation={"admission": {"enabled": False}})],
        {},
    ),
    "gatekeeper: the parent": ([GK, *gatekeeper("Deployment")], scale(KIND)),
    "gatekeeper: with Scale": ([GK, *gatekeeper("Deployment", "Scale")], {}),
    "gatekeeper: every kind": ([gatekeeper_webhook("*/scale"), *gatekeeper()], {}),
    "gatekeeper: both causes": (
        [gatekeeper_webhook(), *gatekeeper("Deployment")],
        scale(NOT_ROUTED, KIND),
    ),
    "gatekeeper: a custom resource": (
        [GK, scalable_crd(), *gatekeeper("Widget", "Scale")],
        {"widgets/scale": {NOT_ROUTED}},
    ),
    "gatekeeper: its own field": (
        [
            gatekeeper_webhook("*/scale"),
            scalable_crd(field="size"),
            *gatekeeper("Widget", "Scale", rego="spec.size"),
        ],
        {"widgets/scale": {KIND}},
    ),
    "gatekeeper: a selector": (
        [GK, *gatekeeper("Deployment", "Scale", match={"labelSelector": LABEL})],
        scale(KIND),
    ),
    "gatekeeper: excluded": (
        [GK, namespace("ab"), *gatekeeper("Deployment", match={"excludedNamespaces": ["a*"]})],
        {},
    ),
    "gatekeeper: dry run": ([GK, *gatekeeper("Deployment", enforcementAction="dryrun")], {}),
    "gatekeeper: scoped to the webhook": (
        [GK, *gatekeeper("Deployment", **scoped("*"))],
        scale(KIND),
    ),
    "gatekeeper: scoped to audit": (
        [GK, *gatekeeper("Deployment", **scoped("audit.gatekeeper.sh"))],
        {},
    ),
    "gatekeeper: object.get": (
        [GK, *gatekeeper("Deployment", rego='object.get(spec, "replicas", 0) > 3')],
        scale(KIND),
    ),
    "gatekeeper: cel": (
        [
            GK,
            *gatekeeper(
                "Deployment",
                target={
                    "code": [
                        {
                            "engine": "K8sNativeValidation",
                            "source": {"validations": [{"expression": AT_MOST_3}]},
                        }
                    ]
                },
            ),
        ],
        scale(KIND),
    ),
    "gatekeeper: a comment": ([GK, *gatekeeper("Deployment", rego="# not spec.replicas")], {}),
    "gatekeeper: debugging": ([GK, *gatekeeper("Pod", rego="spec.ephemeralContainers[_]")], {}),
    "gatekeeper: debugging, not routed": (
        [gatekeeper_webhook(), *gatekeeper("Pod", rego="spec.ephemeralContainers[_]")],
        {DEBUG: {NOT_ROUTED}},
    ),
}


@pytest.mark.parametrize(("objects", "expected"), CASES.values(), ids=CASES)
def test_every_cause_of_a_bypass_is_named(objects, expected):
    judged = Judged(ADMISSION, objects)
    assert bypass_causes(judged) == expected
    assert judged.unjudged() == []


@pytest.mark.parametrize(
    ("objects", "reason"),
    [
        (vap(PARENT)[:1], "bindings_unknown"),
        (
            [GK, *gatekeeper("Deployment", "Scale", rego='kind == "Deployment"; spec.replicas')],
            "opaque_condition",
        ),
        (gatekeeper("Deployment", "Scale"), "webhook_not_found"),
        ([none_of(GK["apiVersion"], GK["kind"]), *gatekeeper("Deployment")], "webhook_not_found"),
    ],
)
def test_what_cannot_be_told_is_unjudged(objects, reason):
    judged = Judged(ADMISSION, objects)
    assert judged.findings() == []
    assert [each for each, _ in judged.unjudged()] == [reason]


def test_a_wildcard_policy_gets_a_finding_for_each_scalable_kind():
    judged = Judged(ADMISSION, [scalable_crd(), *vap(rule("*", groups=["*"]))])
    plurals = ("deployments", "replicasets", "replicationcontrollers", "statefulsets", "widgets")
    assert sorted(bypass_causes(judged)) == [f"{plural}/scale" for plural in plurals]


def test_a_namespace_that_comes_into_reach_opens_the_finding_and_a_companion_closes_it():
    watched = Watched(ADMISSION, [*vap(PARENT, match=PRODUCTION), namespace("a")])
    assert watched.findings() == []
    watched.apply(namespace("b", env="prod"))
    watched.advance(minutes=1)
    assert "kubectl scale --replicas=4 in namespace b" in watched.only()["summary"]
    watched.apply(*vap(rule(SCALE), name="too"))
    assert watched.findings() == []
