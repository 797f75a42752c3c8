"""The examples in the install and troubleshooting pages do what the pages say."""

import re

import yaml

from kube_blindspot.checks.webhooks.check import WEBHOOKS
from tests.support.builders.kube import none_of
from tests.support.judging import Judged
from tests.support.rendering import kustomize, render
from tests.support.servers.exporter import blindspot
from tests.support.upstream import ROOT

BLOCKS = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/install.md").read_text(), re.DOTALL)


def test_the_overlay_with_a_config_of_its_own_builds(tmp_path):
    (tmp_path / "kube-blindspot").symlink_to(ROOT)
    folder = tmp_path / "overlay"
    folder.mkdir()
    [overlay] = [block for block in BLOCKS if "configMapGenerator" in block]
    (folder / "kustomization.yaml").write_text(overlay)
    (folder / "config.yaml").write_text("alerts: {labels: {team: platform}}")
    printed = blindspot("rules", "--config", "config.yaml", "--operator", cwd=folder).stdout
    (folder / "prometheusrule.yaml").write_text(printed)
    manifests = kustomize(folder)
    assert "platform" in manifests.file("config.yaml")
    assert "release" in manifests.one("PrometheusRule")["metadata"]["labels"]
    assert manifests.container["image"].startswith("registry.example.org/")


def test_every_example_of_values_renders():
    documents = [document for block in BLOCKS for document in yaml.safe_load_all(block)]
    by_kind = {document["kind"]: document["spec"] for document in documents if "kind" in document}
    quick_start, *others = (d for d in documents if not {"kind", "resources"} & d.keys())
    assert by_kind["HelmRelease"]["values"] == quick_start
    assert by_kind["Application"]["source"]["helm"]["valuesObject"] == quick_start
    plain = render(quick_start)
    assert "release" in plain.one("ServiceMonitor")["metadata"]["labels"]
    assert others
    for values in others:
        assert render(quick_start, values) != plain


def test_the_test_alert_is_a_finding():
    [text] = re.findall(r"<<'EOF'\n(.*?)EOF", (ROOT / "docs/no-alerts.md").read_text(), re.DOTALL)
    empty = ("v1", "Service"), ("v1", "Pod"), ("discovery.k8s.io/v1", "EndpointSlice")
    judged = Judged(WEBHOOKS, [yaml.safe_load(text), *(none_of(*kind) for kind in empty)])
    assert judged.only()["finding"] == "webhook_failing_open"
