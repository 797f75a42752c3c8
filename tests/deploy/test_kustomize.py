"""The base and its components are the chart's objects, so the chart's tests hold for them."""

import json
import re

import pytest

from tests.support.rendering import (
    EVERY_COMPONENT,
    EVERYTHING,
    KUSTOMIZE,
    NAME,
    kustomize,
    overlay,
    render,
    rights,
)

_ONLY_IN_A_RELEASE = {
    "app.kubernetes.io/instance",
    "app.kubernetes.io/managed-by",
    "app.kubernetes.io/version",
    "helm.sh/chart",
    "checksum/config",
    "namespaceSelector",
    "image",
    "config.yaml",
}
_OPERATOR = {"enabled": True, "instanceSelector": {"matchLabels": {"dashboards": "grafana"}}}


def _plain(value):
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if key not in _ONLY_IN_A_RELEASE}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, str) and value.startswith("{\n"):
        return json.loads(value)
    # Less the hash of a generated ConfigMap.
    return re.sub(rf"^({NAME})-\w{{10}}$", r"\1", value) if isinstance(value, str) else value


def comparable(manifests):
    objects = {(m["kind"], m["metadata"]["name"]): m for m in _plain(manifests)}
    objects["ClusterRole", NAME]["rules"] = rights(objects["ClusterRole", NAME])
    if rule := objects.get(("PrometheusRule", NAME)):
        # Only the chart knows its namespace when it writes the rules.
        for entry in rule["spec"]["groups"][0]["rules"]:
            entry.get("labels", {}).pop("namespace", None)
    return objects


@pytest.mark.parametrize(
    ("components", "values"),
    [
        ((), {}),
        (EVERY_COMPONENT, EVERYTHING),
        (("tls",), {"tls": EVERYTHING["tls"]}),
        (("grafana-operator",), {"dashboard": {"grafanaOperator": _OPERATOR}}),
    ],
    ids=["base", "everything", "tls without a monitor", "grafana-operator"],
)
def test_agrees_with_the_chart(components, values, tmp_path):
    assert comparable(overlay(tmp_path, *components)) == comparable(render(values))


def test_an_overlay_moves_everything_and_replaces_the_config(tmp_path):
    (tmp_path / "config.yaml").write_text("checks: {leases: {enabled: false}}")
    replaced = {"name": NAME, "namespace": "monitoring", "behavior": "replace"}
    manifests = overlay(
        tmp_path,
        *EVERY_COMPONENT,
        namespace="tools",
        configMapGenerator=[replaced | {"files": ["config.yaml"]}],
    )
    assert {m["metadata"].get("namespace") for m in manifests} == {"tools", None}
    assert manifests.one("ClusterRoleBinding")["subjects"][0]["namespace"] == "tools"
    assert "leases" in manifests.file("config.yaml")
    mounted = manifests.pod["spec"]["volumes"][0]["configMap"]["name"]
    assert mounted == manifests.holding("config.yaml")["metadata"]["name"] != NAME


def test_the_stacks_example_carries_its_release_label():
    manifests = kustomize(KUSTOMIZE / "examples/kube-prometheus-stack")
    for kind in ("ServiceMonitor", "PrometheusRule"):
        assert manifests.one(kind)["metadata"]["labels"]["release"] == "kube-prometheus-stack"
    assert manifests.container["image"].startswith("registry.example.org/")


def test_the_sidecar_neither_gates_alertmanager_nor_shares_its_token():
    manifests = kustomize(KUSTOMIZE / "examples/alertmanager-sidecar")
    alertmanager, sidecar = manifests.pod["spec"]["containers"]
    assert "readinessProbe" not in sidecar
    assert manifests.pod["spec"]["automountServiceAccountToken"] is False
    assert [mount["name"] for mount in alertmanager["volumeMounts"]] == ["storage"]
    port = alertmanager["ports"][0]["containerPort"]
    assert f"--alertmanager=http://127.0.0.1:{port}" in sidecar["args"]
    assert sidecar["resources"] == render().container["resources"]
