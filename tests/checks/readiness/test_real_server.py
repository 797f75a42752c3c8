"""The readiness check against a real API server, with the suggested commands run as printed."""

import json
import shlex

from tests.support.builders.readiness import (
    FIELDS,
    MISSING,
    RULE_CRD,
    STALE,
    STUCK,
    TAINT,
    entry,
    evaluated,
    gated,
    rule,
)
from tests.support.incidents.readiness import stage
from tests.support.servers.exporter import blindspot
from tests.support.servers.process import becomes


def follow_advice(plane, finding):
    last_line = finding["causes"][0]["fix"].splitlines()[-1]
    plane.kubectl(*shlex.split(last_line.partition("kubectl ")[2]))


def test_deleting_a_node_raises_all_three_counts_and_pruning_clears_them(plane, serve):
    network = rule(status=evaluated(entry("a"), entry("b"), failed=["b"]))
    plane.kube.install(RULE_CRD)
    plane.kube.apply(gated("a"), gated("b"), network)
    exporter = serve(plane.admin_kubeconfig, "--checks=readiness")

    def counts():
        labels = {"rule": "network", "cause": "deleted_node"}
        return [exporter.metric("readiness_stale_evaluations", field=f, **labels) for f in FIELDS]

    becomes(counts, [[0], [0], [0]])
    plane.kube.delete(gated("b"))
    becomes(counts, [[1], [1], [1]])
    assert exporter.names(STALE) == ["network"]
    plane.kube.patch(network, {"status": evaluated(entry("a"))}, "/status")
    becomes(counts, [[0], [0], [0]])
    assert exporter.findings() == []


def test_taints_are_judged_without_status_lists(plane, serve):
    plane.kube.install(RULE_CRD)
    plane.kube.apply(gated(network="False"), rule(taint=TAINT | {"value": "pending"}))
    exporter = serve(plane.admin_kubeconfig, "--checks=readiness")
    becomes(lambda: exporter.names(MISSING), ["a"])
    follow_advice(plane, *exporter.findings())
    becomes(exporter.findings, [])
    plane.kubectl("label", "node/a", "example.org/gated-")
    becomes(lambda: exporter.names(STUCK), ["a"])
    follow_advice(plane, *exporter.findings())
    becomes(exporter.findings, [])


def test_one_look_finds_the_incident(plane):
    expected = stage(plane)
    done = blindspot(
        "check", f"--kubeconfig={plane.admin_kubeconfig}", "--checks=readiness", "-o", "json"
    )
    findings = json.loads(done.stdout)["findings"]
    assert done.returncode == 1
    assert {found["finding"] for found in findings} == expected
    assert {(c["cause"], c["culprit"]) for found in findings for c in found["causes"]} == {
        ("deleted_node", "Node/gated-deleted"),
        ("unmatched_node", "Node/gated-relabelled"),
        ("orphaned", "NodeReadinessRule/gated-network"),
    }
