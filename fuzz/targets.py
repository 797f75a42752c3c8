"""Each target catches the only error that its parser may raise, and checks one property."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from fnmatch import fnmatchcase

from kube_blindspot.cluster.quantities import milli
from kube_blindspot.documents import parse_documents
from kube_blindspot.durations import format_duration, parse_duration
from kube_blindspot.errors import UserError
from kube_blindspot.expressions.wildcards import wildcard_match
from kube_blindspot.model.results import UndecidedError
from kube_blindspot.systems.kubemod.evaluation import item_matches
from kube_blindspot.systems.kubemod.records import MatchItem
from kube_blindspot.systems.kubemod.syntax import parse
from kube_blindspot.systems.kyverno.filters import parse_filters
from kube_blindspot.systems.kyverno.kinds import parse_kind
from kube_blindspot.systems.node_pools.installation import parse_flags
from kube_blindspot.systems.node_pools.status import parse_status

_WORKLOAD = {"kind": "Job", "spec": {"replicas": 3, "a": [{"b": "x"}, 1, None, []], "c": True}}


@dataclass(frozen=True)
class Target:
    run: Callable[[bytes], None]
    seeds: tuple[bytes, ...]


TARGETS: dict[str, Target] = {}


def _target(*seeds: bytes) -> Callable[[Callable[[bytes], None]], None]:
    def register(run: Callable[[bytes], None]) -> None:
        TARGETS[run.__name__] = Target(run, seeds)

    return register


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


@_target(b"250m", b"1.5Gi", b"-12e3", b".5n")
def quantity(data: bytes) -> None:
    """ValueError. A sign mirrors the value, but for rounding."""
    text = _text(data).strip()
    try:
        value = milli(text)
    except ValueError:
        return
    if text[0] not in "+-":
        assert value + milli(f"-{text}") in (0, 1)


@_target(b"1h30m", b"2.5d1w", b"100ms3us", b"0")
def duration(data: bytes) -> None:
    """ValueError. What we write reads back to the millisecond."""
    try:
        value = parse_duration(_text(data))
    except ValueError:
        return
    assert abs(parse_duration(format_duration(value)) - value) <= timedelta(milliseconds=1)


@_target(
    b"Cluster-autoscaler status at 2024-01-02 03:04:05.6 +0000 UTC:\n"
    b"NodeGroups:\n  Name: a\n  Health: Healthy (registered=2 (minSize=1, maxSize=3))\n",
    b"time: 2024-01-02 03:04:05 +0000 UTC\nnodeGroups:\n- name: a\n  health: {minSize: 1}\n",
)
def status(data: bytes) -> None:
    """ValueError. Groups have names, and the time has a zone."""
    try:
        found = parse_status(_text(data))
    except ValueError:
        return
    assert all(group.name for group in found.groups)
    assert found.time is None or found.time.tzinfo


@_target(b"[Event,*,*] [*/*,kube-system,*]\n[apps/v1/Deployment/scale,a?,b*][Node]")
def filters(data: bytes) -> None:
    """No error. Each entry's own text reads back to that entry."""
    for entry in parse_filters(_text(data)):
        assert parse_filters(entry.text) == (entry,)


@_target(b"apps/v1/Deployment/scale", b"Pod.exec", b"*/*", b"v1beta1/P?d*x Podx")
def kind(data: bytes) -> None:
    """No error. A selector matches its own fields, and wildcards agree with fnmatch."""
    for loose in (False, True):
        found = parse_kind(_text(data), loose_versions=loose)
        assert found.matches(found.group, found.version, found.kind, found.subresource)
    pattern, _, name = _text(data).partition(" ")
    assert wildcard_match(pattern, name) == fnmatchcase(name, pattern.replace("[", "[[]"))


@_target(
    b'$.spec.replicas > 2 && !($.kind in ["Job", 1]) || isEmpty($["x"].y)',
    b'length($.spec.a[? @.b =~ "^x+$"]) == 1',
    b"$.spec.a[*].b",
)
def dialect(data: bytes) -> None:
    """UndecidedError. On a whole object there is a verdict, and `negate` turns it round."""
    with suppress(UndecidedError):
        select = parse(_text(data))
        plain = item_matches(MatchItem(), select, _WORKLOAD)
        assert item_matches(MatchItem(negate=True), select, _WORKLOAD) is (not plain)
        assert plain is not None


@_target(b"./cluster-autoscaler\0--nodes=1:3:a\0--v\0004\0-x", b"sh\0-c\0ca --a='b c' --d")
def flags(data: bytes) -> None:
    """No error. Nothing is read as a flag unless a word has a dash."""
    found = parse_flags(_text(data).split("\0"))
    assert b"-" in data or not found


@_target(
    b"# c\nkind: List\nitems:\n- &a {b: 1.5, t: 2024-01-02}\n- <<: *a\n---\n- !!str x\n- |\n  y\n",
    b'{"items": [{"a": "\\u00e9"}, 1e3], "kind": "List"}\n[1, null]',
    "a: [1]\r\n".encode("utf-16"),
)
def documents(data: bytes) -> None:
    """UserError. Lines are in order, and values are plain enough for JSON."""
    try:
        found = list(parse_documents("input", data))
    except UserError:
        return
    lines = [line for line, _ in found]
    assert lines == sorted(lines)
    json.dumps(found)
