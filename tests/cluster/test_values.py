"""Durations, quantities, selectors and text."""

from datetime import timedelta

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kube_blindspot.cluster.quantities import milli
from kube_blindspot.cluster.resources import decode_as
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.cluster.store import Store
from kube_blindspot.durations import format_duration, parse_duration, parse_timestamp
from kube_blindspot.kube.pods import PODS, Pod
from kube_blindspot.text import printable
from tests.support.builders.kube import pod


@pytest.mark.parametrize(
    ("text", "seconds"), [("0", 0), ("90s", 90), ("1h30m", 5400), ("1.5h", 5400), ("2d", 172800)]
)
def test_durations(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "15", "-1m", "1 h", "1y", "m", "1h30", "9" * 19 + "w", "٣s"])
def test_bad_durations(text):
    with pytest.raises(ValueError, match="not a duration"):
        parse_duration(text)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**10))
def test_a_formatted_duration_reads_back(milliseconds):
    duration = timedelta(milliseconds=milliseconds)
    assert parse_duration(format_duration(duration)) == duration


@pytest.mark.parametrize("text", ["", "2026-07-02", "2026-07-02T18:00:00", "0001-01-01T00:00:00Z"])
def test_what_is_not_a_moment(text):
    assert parse_timestamp(text) is None


@pytest.mark.parametrize(
    ("quantity", "expected"),
    [
        ("250m", 250),
        (2, 2000),
        (0.1, 100),
        ("1Ki", 1024000),
        ("1e3", 10**6),
        ("1E", 10**21),
        ("1n", 1),
    ],
)
def test_quantities(quantity, expected):
    assert milli(quantity) == expected


@pytest.mark.parametrize(
    ("operator", "values", "matching"),
    [
        ("In", ["a"], ["a"]),
        ("NotIn", ["a"], ["b", None]),
        ("Exists", [], ["a", "b"]),
        ("DoesNotExist", [], [None]),
        ("NotIn", [], []),
        ("Like", ["a"], []),
    ],
)
def test_selector_operators(operator, values, matching):
    expression = {"key": "k", "operator": operator, "values": values}
    selector = msgspec.convert({"matchExpressions": [expression]}, LabelSelector)
    assert [v for v in ("a", "b", None) if selector.matches({"k": v} if v else {})] == matching


def test_control_characters_are_spelled_out():
    assert printable("a\x1b[2J\u202eb\né") == "a\\x1b[2J\\u202eb\\né"


def test_a_pod_keeps_no_environment_and_replicas_share_their_parts():
    container = {
        "name": "c",
        "env": [{"name": "PASSWORD", "value": "hunter2"}],
        "args": ["hunter2"],
    }
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}
    first, second = (
        PODS.decode(
            msgspec.json.encode(
                pod(name, annotations=annotations, spec={"containers": [container]})
            )
        )
        for name in "ab"
    )
    assert "hunter2" not in repr(first)
    assert first.spec.containers is second.spec.containers


def test_sharing_never_gives_a_pod_the_parts_of_its_neighbour():
    written = [
        {"labels": {"app": "a"}, "spec": {"tolerations": [{"key": "a"}]}},
        {"labels": {"app": "a"}},
        {"labels": {"app": "b"}, "status": {"phase": "Pending"}},
        {},
    ]
    for position in (0, 0, 1, 0, 2, 3, 3, 1):
        raw = msgspec.json.encode(pod("a", **written[position]))
        record, plain = PODS.decode(raw), decode_as(Pod, raw)
        assert (record.metadata.labels, record.spec, record.status.phase) == (
            plain.metadata.labels,
            plain.spec,
            plain.status.phase,
        )


def test_a_changed_pod_keeps_the_parts_that_it_shares_with_its_replicas(monkeypatch):
    table = Store().table(PODS)
    versions = []
    for phase in ("Pending", "Running"):
        monkeypatch.setattr("kube_blindspot.cluster.sharing._shared", {})
        written = pod("a", labels={"app": "web"}, status={"phase": phase})
        table.apply(("default", "a"), PODS.decode(msgspec.json.encode(written)))
        versions.append(table.get(("default", "a")))
    before, after = versions
    assert (before.status.phase, after.status.phase) == ("Pending", "Running")
    assert after.spec is before.spec
    assert after.metadata.labels is before.metadata.labels
