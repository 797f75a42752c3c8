"""The advice on a node with Longhorn, and the demo."""

import json
import shlex

import pytest

from kube_blindspot.checks.autoscaler.check import AUTOSCALER
from kube_blindspot.config.loader import build_config
from kube_blindspot.demo.replay import replay
from kube_blindspot.incidents.links import links_of
from tests.support.builders.autoscaler import UNREMOVABLE, bare
from tests.support.builders.kube import NOW, ago, none_of
from tests.support.builders.longhorn import API, replica, setting
from tests.support.incidents.autoscaler import NODE, OBJECTS
from tests.support.judging import Judged, finish

SETTING = "kubernetes-cluster-autoscaler-enabled"
NO_REPLICAS = none_of(API, "Replica")


def fixes(*objects):
    return {cause["fix"] for cause in Judged(AUTOSCALER, [*OBJECTS, *objects]).only()["causes"]}


def test_the_fix_for_the_pod_and_its_budget_is_longhorns_setting():
    [fix] = fixes(NO_REPLICAS)
    words = shlex.split(fix.splitlines()[0].partition(": ")[2])
    assert words[2:4] == ["patch", f"setting.longhorn.io/{SETTING}"]
    assert json.loads(words[-1]) == {"value": "true"}


@pytest.mark.parametrize(
    ("objects", "first"),
    [
        ([], "replicas could not be read"),
        ([replica("v", NODE), replica("v", "roomy")], "Have Longhorn rebuild the data"),
        ([NO_REPLICAS, setting("node-drain-policy", "always-allow")], "node-drain-policy to block"),
        ([NO_REPLICAS, setting(SETTING, "true")], "is already true"),
    ],
)
def test_what_must_come_first(objects, first):
    [fix] = fixes(*objects)
    assert first in fix.splitlines()[0]


@pytest.mark.parametrize(
    "sibling",
    [
        NO_REPLICAS,
        replica("v", "roomy", failedAt=ago(hours=1)),
        replica("v", "roomy", healthyAt=""),
        replica("v", "a-node-that-left"),
    ],
)
def test_a_last_healthy_replica_turns_every_fix_into_a_warning(sibling):
    [fix] = fixes(replica("v", NODE), sibling, bare(on=NODE))
    assert "last healthy replica of v" in fix
    assert SETTING not in fix
    assert "safe-to-evict" not in fix


def test_the_demo_shows_the_incident_and_the_chain_from_longhorn():
    report = finish(replay(build_config({}, []), NOW)).report
    found = {r.finding.object.name: r for r in report.findings if r.check == "autoscaler"}
    assert len(found) == 5
    for name, reported in found.items():
        assert (reported.finding.type.name, reported.firing) == (UNREMOVABLE, True)
        assert {cause.cause for cause in reported.finding.causes} >= {"not_replicated", "pdb"}
        upstream = {cause.check for cause in links_of(report).caused_by(reported)}
        assert upstream == (set() if name == "autoscale-9a05d6e1" else {"longhorn"})
