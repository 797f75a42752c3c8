"""A watch must reach the verdict of a fresh look, and do little work on the way."""

from hypothesis import given, settings
from hypothesis import strategies as st

from kube_blindspot.checks.readiness.check import READINESS
from kube_blindspot.systems.node_readiness.taint_rules import TaintRule
from tests.support.builders.kube import none_of
from tests.support.builders.readiness import (
    SELECTED,
    STORAGE,
    TAINT,
    WRONG,
    entry,
    evaluated,
    gated,
    needs,
    rule,
)
from tests.support.judging import Judged, Watched
from tests.support.upstream import Malformed

NAMES = st.sampled_from("abc")
STATES = st.sampled_from(["True", "False"])
NODES = st.builds(
    gated,
    NAMES,
    STATES,
    storage=STATES,
    taint=st.sampled_from([None, TAINT]),
    labels=st.sampled_from([SELECTED, None]),
)
ENTRIES = st.lists(st.builds(entry, NAMES, STATES), unique_by=lambda each: each["nodeName"])
RULES = st.builds(
    rule,
    st.sampled_from(["one", "two"]),
    status=ENTRIES.map(lambda entries: evaluated(*entries)),
    conditions=st.sampled_from([[needs()], [needs(STORAGE)]]),
    dryRun=st.sampled_from([False, False, True]),
)
EMPTY = [none_of("v1", "Node"), none_of(rule()["apiVersion"], "NodeReadinessRule")]


def verdict(judged):
    """Without orphans, of which a watch knows more."""
    causes = [
        (found["finding"], found["object"]["name"], found["detail"], *cause.values())
        for found in judged.findings()
        for cause in found["causes"]
        if cause["cause"] != "orphaned"
    ]
    return sorted(causes), judged.metric("readiness_stale_evaluations")


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(st.tuples(NODES | RULES, st.integers(0, 3)), min_size=8, max_size=16))
def test_any_series_of_changes_ends_where_a_fresh_look_does(steps):
    watched, objects = Watched(READINESS, EMPTY), {}
    for manifest, choice in steps:
        name = manifest["metadata"]["name"]
        if name in objects and choice == 0:
            watched.delete(objects.pop(name))
        else:
            objects[name] = manifest
            watched.apply(manifest)
    assert verdict(watched) == verdict(Judged(READINESS, [*EMPTY, *objects.values()]))


def test_one_change_has_few_nodes_looked_at_again(monkeypatch):
    names = [f"n{number}" for number in range(1000)]
    entries = [entry(name) for name in names]
    watched = Watched(READINESS, [Malformed(rule(status=evaluated(*entries))), *map(gated, names)])
    seen, selects = set(), TaintRule.selects
    monkeypatch.setattr(
        TaintRule, "selects", lambda g, node: seen.add(node.name) or selects(g, node)
    )
    watched.apply(gated("n0", "False", taint=TAINT))
    assert watched.causes(WRONG) == [("outdated", "Node/n0")]
    entries[0] = entry("n0", "False", "Present")
    watched.apply(Malformed(rule(status=evaluated(*entries))))
    assert watched.findings() == []
    assert 0 < len(seen) < 100


def test_a_rule_that_is_wrong_about_many_nodes_fires():
    nodes = [gated(f"n{number}") for number in range(300)]
    watched = Watched(READINESS, [rule(status=evaluated(entry("n0"))), *nodes])
    watched.advance(minutes=15)
    found = watched.only(WRONG)
    assert (found["status"], len(found["causes"])) == ("firing", 20)
    assert "299 nodes" in found["summary"]
