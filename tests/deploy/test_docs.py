"""The examples in the install and troubleshooting pages do what the pages say."""

import re

import yaml

from kube_blindspot.checks.webhooks.check import WEBHOOKS
from tests.deploy.rendering import render
from tests.support.judging import Judged
from tests.support.objects import none_of
from tests.support.upstream import ROOT


def test_every_example_of_values_renders():
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/install.md").read_text(), re.DOTALL)
    documents = [document for block in blocks for document in yaml.safe_load_all(block)]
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
