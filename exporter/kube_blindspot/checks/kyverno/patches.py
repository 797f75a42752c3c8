"""Decides whether an object already has a patch, for the patches where that is possible."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, pairwise
from typing import Any

import yaml

from kube_blindspot.cluster.digests import digest, is_digest
from kube_blindspot.cluster.projection import Path, Projected
from kube_blindspot.cluster.quantities import milli
from kube_blindspot.expressions.jmespath import (
    Scalar,
    Template,
    Values,
    as_text,
    is_literal,
    parse_template,
)
from kube_blindspot.expressions.wildcards import wildcard_match
from kube_blindspot.model.results import UndecidedError
from kube_blindspot.systems.kyverno.objects import Gap, Served, value_at
from kube_blindspot.systems.kyverno.records import Mutate

_ANCHOR = re.compile(r"([+<=X^]?)\((.+)\)")
_OPERATOR = re.compile(r"[|&<>]|^[-+]?[0-9.]+[A-Za-z]*!?-[-+]?[0-9]")
_MOST_FIELDS, _DEEPEST = 1000, 32
_STRING_MAPS = ("labels", "annotations", "data", "nodeSelector", "matchLabels", "selector")
# Built-in fields that are stored even when false or 0. The server drops most others.
_KEEP_ZERO = ("automountServiceAccountToken", "enableServiceLinks", "replicas", "suspend")


class Test(Enum):
    EQUALS = auto()
    PRESENT = auto()
    ABSENT = auto()
    CONDITION = auto()


@dataclass(frozen=True, slots=True)
class Field:
    path: Path
    test: Test
    value: Template | Scalar = ""

    def wanted(self, values: Values) -> Scalar:
        return self.value.value(values) if isinstance(self.value, Template) else self.value


@dataclass(frozen=True, slots=True)
class Patch:
    fields: tuple[Field, ...]

    @property
    def variables(self) -> list[Path]:
        return [p for f in self.fields if isinstance(f.value, Template) for p in f.value.paths]

    def lacking(self, kind: Served, target: Projected, values: Values) -> tuple[Path, ...] | None:
        """The fields that applying it would change. None if that cannot be told."""
        outcomes = [(f, _holds(f, kind, target, values)) for f in self.fields]
        conditions = [holds for f, holds in outcomes if f.test is Test.CONDITION]
        changes = [(f.path, holds) for f, holds in outcomes if f.test is not Test.CONDITION]
        if False in conditions or all(holds for _, holds in changes):
            return ()
        lacking = tuple(path for path, holds in changes if holds is False)
        return None if None in conditions or not lacking else lacking


def parse_patch(mutate: Mutate) -> Patch:
    if mutate.foreach:
        raise UndecidedError("it uses foreach")
    if isinstance(mutate.patch_strategic_merge, dict):
        found = _merged((), mutate.patch_strategic_merge, anchors=True)
    elif mutate.patches_json6902:
        found = _operations(mutate.patches_json6902)
    else:
        raise UndecidedError("it neither patches nor generates an object")
    fields = tuple(islice(found, _MOST_FIELDS + 1))
    if len(fields) > _MOST_FIELDS:
        raise UndecidedError("its patch is too large")
    written = sorted(field.path for field in fields if field.test is not Test.CONDITION)
    if any(later[: len(path)] == path for path, later in pairwise(written)):
        raise UndecidedError("its patch writes one field twice")
    return Patch(fields)


def _merged(path: Path, value: Any, *, anchors: bool) -> Iterator[Field]:
    if len(path) > _DEEPEST:
        raise UndecidedError("its patch is too deep")
    if value is None:
        yield Field(path, Test.ABSENT)
    elif not isinstance(value, dict):
        yield Field(path, Test.EQUALS, _scalar(value))
    elif not value:
        raise UndecidedError("its patch has an empty map, which the server may drop")
    else:
        for key, below in value.items():
            if not isinstance(key, str) or not is_literal(key) or key.startswith("$"):
                raise UndecidedError("its patch has a directive or a variable as a key")
            if anchors and (anchor := _ANCHOR.fullmatch(key.strip())):
                yield _anchored((*path, anchor[2]), anchor[1], below)
            else:
                yield from _merged((*path, key), below, anchors=anchors)


def _anchored(path: Path, modifier: str, value: Any) -> Field:
    if modifier == "+" and (value or isinstance(value, Scalar)):
        # All that matters of the value is whether the server may drop it as empty.
        return Field(path, Test.PRESENT, bool(value))
    if modifier in ("", "<") and isinstance(value, Scalar):
        return Field(path, Test.CONDITION, _scalar(value))
    raise UndecidedError("its patch has an anchor on something other than one value")


def _scalar(value: Any) -> Template | Scalar:
    if not isinstance(value, Scalar):
        raise UndecidedError("its patch has a list")
    return parse_template(value) if isinstance(value, str) else value


def _operations(text: str) -> Iterator[Field]:
    try:
        operations = yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError, ValueError):
        operations = None
    if not isinstance(operations, list) or not all(isinstance(o, dict) for o in operations):
        raise UndecidedError("its JSON patch cannot be read before its variables are filled in")
    for operation in operations:
        pointer, verb = operation.get("path"), operation.get("op")
        if not isinstance(pointer, str) or not pointer.startswith("/") or not is_literal(pointer):
            raise UndecidedError("its JSON patch has no literal path")
        path = tuple(key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:])
        if any(re.fullmatch(r"-?[0-9]*", key) for key in path):
            raise UndecidedError("its JSON patch addresses a list")
        if verb not in ("add", "replace", "remove"):
            raise UndecidedError("its JSON patch uses move, copy or test")
        yield from _merged(
            path, None if verb == "remove" else operation.get("value"), anchors=False
        )


def _holds(field: Field, kind: Served, target: Projected, values: Values) -> bool | None:
    actual, wanted = value_at(kind, target, field.path), field.wanted(values)
    if actual is Gap.UNKNOWN:
        return None
    if field.test is Test.CONDITION:
        return actual is not Gap.ABSENT and _satisfies(actual, as_text(wanted))
    if field.test is Test.ABSENT:
        return actual is Gap.ABSENT
    if actual is Gap.ABSENT:
        return None if not wanted and _drops_zero(kind, field.path) else False
    return field.test is Test.PRESENT or _equal(actual, wanted, field.path)


def _in_string_map(path: Path) -> bool:
    return len(path) > 1 and path[-2] in _STRING_MAPS


def _drops_zero(kind: Served, path: Path) -> bool:
    built_in = "." not in kind.group or kind.group.endswith(".k8s.io")
    return built_in and path[-1] not in _KEEP_ZERO and not _in_string_map(path)


def _equal(actual: Any, wanted: Scalar, path: Path) -> bool:
    if not isinstance(actual, Scalar):
        return False
    if as_text(actual) == as_text(wanted) or _equal_digests(as_text(actual), as_text(wanted)):
        return True
    # The server rewrites a quantity: 0.5 is stored as 500m.
    try:
        return not _in_string_map(path) and milli(as_text(wanted)) == milli(as_text(actual))
    except ValueError:
        return False


def _equal_digests(actual: str, wanted: str) -> bool:
    """A snapshot holds one of them hashed, or both."""
    return (is_digest(actual) or is_digest(wanted)) and digest(actual) == digest(wanted)


def _satisfies(actual: Any, pattern: str) -> bool | None:
    pattern = pattern.strip()
    if not isinstance(actual, Scalar) or _OPERATOR.search(pattern):
        return None
    negated = pattern.startswith("!")
    return wildcard_match(pattern.removeprefix("!").strip(), as_text(actual)) != negated
