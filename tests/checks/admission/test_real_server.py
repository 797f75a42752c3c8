"""Against a real API server, whose own admission policies are the oracle."""

import json

from tests.support.builders.admission import (
    AT_MOST_3,
    BYPASSABLE,
    KIND,
    NOT_ROUTED,
    VIOLATED,
    bypass_causes,
    fix_of,
    namespace,
    rule,
    scalable_crd,
    suggested_kubectl,
    suggested_rule,
    vap,
    workload,
)
from tests.support.builders.kube import manifest, merged, pod
from tests.support.incidents import admission as incident
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes, eventually

PARENT, BOTH = rule("deployments"), rule("deployments", "deployments/scale")
SCALE = rule("deployments/scale")
LABELLED = {"objectSelector": {"matchLabels": {"tier": "web"}}}
UNLABELLED = {"objectSelector": {"matchExpressions": [{"key": "free", "operator": "DoesNotExist"}]}}
AT_LEAST_2 = "object.spec.replicas >= 2"
WIDGETS = {"groups": ["example.org"]}


def shape(*rules, companion=None, kind="Deployment", **options):
    return kind, [(rules, options), *([companion] if companion else [])]


SHAPES = {
    "parent": shape(PARENT),
    "both": shape(BOTH),
    "only-scale": shape(SCALE),
    "star": shape(rule("*")),
    "star-star": shape(rule("*/*")),
    "star-scale": shape(PARENT, rule("*/scale")),
    "parent-star": shape(rule("deployments/*")),
    "other-parent": shape(PARENT, rule("statefulsets/scale")),
    "wrong-group": shape(PARENT, rule("*/scale", groups=["autoscaling"])),
    "wrong-operation": shape(PARENT, rule("deployments/scale", operations=["CREATE"])),
    "wrong-version": shape(PARENT, SCALE | {"apiVersions": ["v1beta1"]}),
    "wrong-scope": shape(PARENT, SCALE | {"scope": "Cluster"}),
    "create-only": shape(rule("deployments", operations=["CREATE"])),
    "named": shape(PARENT | {"resourceNames": ["web"]}),
    "both-named": shape(BOTH | {"resourceNames": ["web"]}),
    "other-name": shape(PARENT, SCALE | {"resourceNames": ["other"]}),
    "needs-label": shape(BOTH, match=LABELLED),
    "lacks-label": shape(BOTH, match=UNLABELLED),
    "scale-excluded": shape(rule("*/*"), match={"excludeResourceRules": [rule("*/scale")]}),
    "parent-excluded": shape(rule("*"), match={"excludeResourceRules": [PARENT]}),
    "name-excluded": shape(
        BOTH, match={"excludeResourceRules": [SCALE | {"resourceNames": ["web"]}]}
    ),
    "binding-warns": shape(PARENT, validationActions=["Warn", "Audit"]),
    "binding-unused": shape(PARENT, policyName="another"),
    "binding-parent": shape(BOTH, matchResources={"resourceRules": [PARENT]}),
    "binding-both": shape(rule("*/*"), matchResources={"resourceRules": [BOTH]}),
    "binding-wider": shape(PARENT, matchResources={"resourceRules": [BOTH]}),
    "binding-label": shape(BOTH, matchResources=LABELLED),
    "binding-excludes": shape(BOTH, matchResources={"excludeResourceRules": [SCALE]}),
    "binding-elsewhere": shape(
        PARENT, matchResources={"namespaceSelector": {"matchLabels": {"no": "such"}}}
    ),
    "companion": shape(PARENT, companion=([SCALE], {})),
    "companion-warns": shape(PARENT, companion=([SCALE], {"validationActions": ["Warn"]})),
    "companion-label": shape(PARENT, companion=([SCALE], {"match": LABELLED})),
    "companion-looser": shape(
        PARENT, companion=([SCALE], {"expression": "object.spec.replicas <= 10"})
    ),
    "other-field": shape(PARENT, expression="object.metadata.name != 'x'"),
    "variable": shape(
        PARENT,
        expression="variables.few",
        spec={
            "variables": [
                {"name": "spec", "expression": "object.spec"},
                {"name": "few", "expression": "variables.spec.replicas <= 3"},
            ]
        },
    ),
    "kind-test": shape(BOTH, expression=f"object.kind != 'Deployment' || {AT_MOST_3}"),
    "kind-condition": shape(
        BOTH,
        spec={
            "matchConditions": [{"name": "k", "expression": "request.kind.kind == 'Deployment'"}]
        },
    ),
    "zero-errs": shape(BOTH, expression=AT_LEAST_2),
    "zero-ignored": shape(BOTH, expression=AT_LEAST_2, spec={"failurePolicy": "Ignore"}),
    "zero-skipped": shape(BOTH, expression=f"!has(object.spec.replicas) || {AT_LEAST_2}"),
    "custom": shape(rule("widgets", **WIDGETS), kind="Widget"),
    "custom-both": shape(rule("widgets/*", **WIDGETS), kind="Widget"),
    "custom-field": shape(
        rule("gadgets/*", **WIDGETS),
        kind="Gadget",
        expression="!has(object.spec.size) || object.spec.size <= 3",
    ),
}


def confined(name, rules, options, within):
    policy, binding = vap(*rules, name=name, **options)
    selector = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": within}}}
    return merged(policy, {"spec": {"matchConstraints": selector}}), binding


def accepts(kube, target, changes, subresource=""):
    path = f"{kube.path_of(target)}{subresource}?dryRun=All"
    status, answer = kube.request("PATCH", path, changes, "application/merge-patch+json")
    assert status == 200 or "ValidatingAdmissionPolicy" in answer["message"], answer
    return status == 200


def wait_for_policies(kube):
    """The server loads policies and bindings in order, so a last one vouches for the others."""
    canary = manifest("v1", "ConfigMap", "canary", "canary")
    kube.apply(canary)
    kube.apply(
        *confined("canary", [rule("configmaps", groups=[""])], {"expression": "false"}, "canary")
    )
    eventually(lambda: not accepts(kube, canary, {"data": {"a": "b"}}))


def bypasses(plane):
    arguments = "--checks=admission", "--output=json", f"--kubeconfig={plane.admin_kubeconfig}"
    report = json.loads(blindspot("check", *arguments).stdout)
    assert report["checks"]["admission"]["state"] == "active"
    assert report["unjudged"] == []
    return [found for found in report["findings"] if found["finding"] == BYPASSABLE]


def test_bypassable_exactly_when_the_server_refuses_the_patch_and_accepts_the_scale(own_plane):
    kube, targets = own_plane.kube, {}
    kube.install(scalable_crd(), scalable_crd("Gadget", "size"))
    for name, (kind, policies) in SHAPES.items():
        field = "size" if kind == "Gadget" else "replicas"
        target = manifest("example.org/v1", kind, "web", name, spec={field: 2})
        if kind == "Deployment":
            target = workload(kind, "web", 2, name, labels={"tier": "web"})
        kube.apply(target)
        targets[name] = target, field
        for suffix, (rules, options) in zip(("", "-too"), policies, strict=False):
            kube.apply(*confined(name + suffix, rules, options, name))
    pod_shapes = {
        "debug-create": rule("pods", groups=[""], operations=["CREATE"]),
        "debug-pods": rule("pods", groups=[""]),
        "debug-routed": rule("pods", "pods/ephemeralcontainers", groups=[""]),
        "debug-star": rule("pods/*", groups=[""]),
    }
    for name, routed in pod_shapes.items():
        options = {"expression": "!has(object.spec.ephemeralContainers)"}
        kube.apply(pod("web", name), *confined(name, [routed], options, name))
    wait_for_policies(kube)

    def is_bypassed(name):
        target, field = targets[name]
        return any(
            not accepts(kube, target, {"spec": {field: count}})
            and accepts(kube, target, {"spec": {"replicas": count}}, "/scale")
            for count in (0, 1, 4, 11)
        )

    debug = {"spec": {"ephemeralContainers": [{"name": "shell", "image": "example.org/sh"}]}}
    truth = {name for name in SHAPES if is_bypassed(name)}
    truth |= {n for n in pod_shapes if accepts(kube, pod("web", n), debug, "/ephemeralcontainers")}
    details = ("deployments/scale", "widgets/scale", "gadgets/scale", "pods/ephemeralcontainers")
    found = {f["object"]["name"]: f for f in bypasses(own_plane) if f["detail"] in details}
    assert set(found) == truth
    assert {"parent", "debug-pods"} <= truth
    assert not {"both", "debug-routed"} & truth

    for name in ("parent", "binding-parent", "custom"):
        own_plane.kubectl(*suggested_kubectl(fix_of(found[name], NOT_ROUTED)))
        eventually(lambda name=name: not is_bypassed(name))
    assert not {"parent", "binding-parent", "custom"} & {
        each["object"]["name"] for each in bypasses(own_plane)
    }


def test_a_real_kubectl_scale_is_named_and_the_suggested_fixes_clear_it(own_plane, serve):
    expected = incident.stage(own_plane)
    own_plane.kube.apply(namespace("bystander"), workload("StatefulSet", "big", 9, "bystander"))
    exporter = serve(own_plane.admin_kubeconfig, "--checks=admission")
    becomes(lambda: {found["finding"] for found in exporter.findings()}, expected)
    [violation], [bypass] = exporter.findings(VIOLATED), exporter.findings(BYPASSABLE)
    assert violation["object"]["name"] == "database"
    assert violation["detail"] == "ModRule/limited/max-replicas"
    assert [(c["cause"], c["culprit"]) for c in violation["causes"]] == [("via_scale", "kubectl")]
    assert bypass_causes(exporter) == {"statefulsets/scale": {NOT_ROUTED, KIND}}

    own_plane.kube.patch(incident.DATABASE, {"spec": {"replicas": 6}})
    becomes(lambda: exporter.findings(VIOLATED)[0]["causes"][0]["cause"], "other_route")

    own_plane.kubectl(*suggested_kubectl(fix_of(bypass, NOT_ROUTED)))
    becomes(lambda: bypass_causes(exporter), {"statefulsets/scale": {KIND}})
    own_plane.kube.apply(suggested_rule(fix_of(bypass, KIND)))
    own_plane.kubectl("--namespace=limited", "scale", "statefulset/database", "--replicas=3")
    becomes(exporter.findings, [])
    assert exporter.state("admission") == "active"
