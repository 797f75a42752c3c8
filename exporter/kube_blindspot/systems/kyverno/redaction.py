"""Takes what may be a credential out of a policy, for a snapshot, and keeps what can be judged."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from kube_blindspot.cluster.digests import digest, hashed
from kube_blindspot.cluster.fields import Path
from kube_blindspot.expressions.cel import tree
from kube_blindspot.expressions.cel.program import Expression
from kube_blindspot.expressions.cel.runtime import parse
from kube_blindspot.expressions.jmespath.functions import yaml_documents
from kube_blindspot.expressions.jmespath.variables import is_literal, outline
from kube_blindspot.expressions.values import HOLE
from kube_blindspot.kube.patching import pointer_keys
from kube_blindspot.model.results import UndecidedError
from kube_blindspot.systems.kyverno.effects.json_patches import parse_operations
from kube_blindspot.systems.kyverno.patterns import CONDITION, GLOBAL, split_anchor
from kube_blindspot.systems.kyverno.specs import (
    CelGeneration,
    CelMutation,
    CelSpec,
    CelTemplate,
    ContextEntry,
    Loop,
    Mutate,
    PolicyRule,
    Validate,
    Variable,
)

DROPPED = "{{ dropped from the snapshot }}"
_CONFIDENTIAL = ("data", "stringData", "binaryData", "env", "args", "command")
_LONG_WORD = re.compile(r"[^\s\0]{8}")
_QUOTED = re.compile(r"'([^']*)'|`([^`]*)`")
_WORD = re.compile(r"[A-Za-z0-9]+")
_PLAIN_WORD = re.compile(
    r"[A-Z]{1,20}|[a-z]{0,20}(?:[A-Z]{1,4}[a-z]{1,20}){0,6}+[A-Z]{0,4}"
    r"|[0-9]{1,8}[A-Za-z]{0,2}|[a-z0-9]{1,6}|v[0-9]+(?:alpha|beta)[0-9]+"
)
_PASSWORD_IN_URL = re.compile(r":[^/\s]*@")
_CEL_STRING = re.compile(
    r"""//[^\n]*|(?<!\w)[rR](?:"{3}.*?"{3}|'{3}.*?'{3}|"[^"]*"|'[^']*')"""
    r"""|"{3}(?:\\.|.)*?"{3}|'{3}(?:\\.|.)*?'{3}|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'""",
    re.DOTALL,
)
_DEEPEST = 64
_Patching = TypeVar("_Patching", Mutate, Loop)


def _is_plain(text: str) -> bool:
    """Made of words and small numbers, as names, labels and paths are, and as tokens are not."""
    words = _WORD.findall(text)
    return all(map(_PLAIN_WORD.fullmatch, words)) and not _PASSWORD_IN_URL.search(text)


def _with_variables(text: str, *, confidential: bool) -> str:
    """Neither the text around a variable nor a literal inside one can be hashed."""
    around = outline(text)
    literals = [single or json_text for single, json_text in _QUOTED.findall(text)]
    if confidential:
        is_risky = any(map(_LONG_WORD.search, (around, *literals)))
    else:
        is_risky = not all(map(_is_plain, (around.replace(HOLE, " "), *literals)))
    return DROPPED if is_risky else text


def _redact_patch(value: Any, path: Path = ()) -> Any:
    if len(path) > _DEEPEST:
        return DROPPED
    if isinstance(value, dict):
        return {key: _redact_patch(item, (*path, str(key))) for key, item in value.items()}
    if isinstance(value, list):
        return [_redact_patch(element, path) for element in value]
    anchors, names = zip(*map(split_anchor, ("", *path)), strict=True)
    if not isinstance(value, str) or "labels" in names[-2:-1] or names[-1] == "$patch":
        return value
    if not is_literal(value):
        return _with_variables(value, confidential=any(name in _CONFIDENTIAL for name in names))
    return value if CONDITION in anchors or GLOBAL in anchors else hashed(value, names[1:])


def _redact_operand(value: Any, depth: int = 0) -> Any:
    """For what a rule computes with, which a digest can seldom stand for."""
    if depth > _DEEPEST:
        return DROPPED
    if isinstance(value, dict):
        below = {key: _redact_operand(item, depth + 1) for key, item in value.items()}
        return (
            below | {"operator": value["operator"]} if {"key", "operator"} <= set(value) else below
        )
    if isinstance(value, list):
        return [_redact_operand(element, depth + 1) for element in value]
    if not isinstance(value, str):
        return value
    if not is_literal(value):
        return _with_variables(value, confidential=False)
    return value if _is_plain(value) else DROPPED if set(value) & set("*?") else digest(value)


def _redact_operations(text: str) -> str:
    try:
        operations = parse_operations(text)
    except UndecidedError:
        return DROPPED
    for operation in operations:
        if "value" in operation:
            path = tuple(pointer_keys(str(operation.get("path"))))
            operation["value"] = _redact_patch(operation["value"], path)
    return json.dumps(operations, ensure_ascii=False)


def _redact_context(entries: tuple[ContextEntry, ...]) -> tuple[ContextEntry, ...]:
    def redacted(own: Variable) -> Variable:
        literals = (single or json_text for single, json_text in _QUOTED.findall(own.jmes_path))
        if not all(map(_is_plain, literals)):
            return Variable()
        return Variable(own.jmes_path, _redact_operand(own.value), _redact_operand(own.default))

    return tuple(replace(entry, variable=redacted(entry.variable)) for entry in entries)


def _redact_patches(spec: _Patching) -> _Patching:
    return replace(
        spec,
        foreach=tuple(map(_redact_loop, spec.foreach)),
        patch_strategic_merge=_redact_patch(spec.patch_strategic_merge),
        patches_json6902=spec.patches_json6902 and _redact_operations(spec.patches_json6902),
    )


def _redact_loop(loop: Loop) -> Loop:
    return replace(_redact_patches(loop), **_redact_conditions(loop))


def _redact_conditions(owner: Any) -> dict[str, Any]:
    return {
        "context": _redact_context(owner.context),
        "preconditions": _redact_operand(owner.preconditions),
    }


def redact_rule(rule: PolicyRule) -> PolicyRule:
    """A rule that validates writes nothing, and stays as it is."""
    if rule.validate != Validate():
        return rule
    targets = tuple(replace(each, **_redact_conditions(each)) for each in rule.mutate.targets)
    return replace(
        rule,
        mutate=replace(_redact_patches(rule.mutate), targets=targets),
        generate=replace(rule.generate, foreach=tuple(map(_redact_loop, rule.generate.foreach))),
        **_redact_conditions(rule),
    )


def _confidential_texts(expr: tree.Expr) -> Iterator[str | None]:
    """The values under keys such as `data`, and the `value` beside a name or a path."""
    maps = (node for node in tree.walk(expr) if isinstance(node, tree.CreateMap))
    for entry in (entry for each in maps for entry in each.entries):
        if tree.text_of(entry.key) in (*_CONFIDENTIAL, "value"):
            yield from _values_in(entry.value)


def _values_in(expr: tree.Expr) -> Iterator[str | None]:
    match expr:
        case tree.CreateMap(entries):
            yield from (text for entry in entries for text in _values_in(entry.value))
        case tree.CreateList(parts) | tree.Call("dyn", parts) | tree.Call("_?_:_", (_, *parts)):
            yield from (text for part in parts for text in _values_in(part))
        case _:
            yield tree.text_of(expr)


def _redact_source(source: str) -> str:
    def redacted(found: re.Match[str]) -> str:
        if found[0].startswith("//"):
            return ""
        text = tree.text_of(parse(found[0])) or ""
        is_kept = _is_plain(text) and not (text in confidential and _LONG_WORD.search(text))
        return found[0] if is_kept else f'"{digest(text)}"'

    with suppress(UndecidedError):
        confidential = set(_confidential_texts(parse(source)))
        return _CEL_STRING.sub(redacted, source)
    return source if _is_plain(source) and not set(source) & set("'\"") else DROPPED


def _redact_template(template: CelTemplate) -> CelTemplate:
    """Only the identity of each object is read."""
    try:
        kept = [
            {key: each[key] for key in ("apiVersion", "kind")}
            | {"metadata": {key: each["metadata"].get(key) for key in ("name", "namespace")}}
            for each in filter(None, yaml_documents(template.value))
        ]
    except (UndecidedError, AttributeError, LookupError, TypeError):
        return replace(template, value=DROPPED)
    return replace(template, value="\n---\n".join(map(json.dumps, kept)))


def redact_cel(spec: CelSpec) -> CelSpec:
    def one(each: Expression) -> Expression:
        return replace(each, expression=_redact_source(each.expression))

    return replace(
        spec,
        variables=tuple(map(one, spec.variables)),
        match_conditions=tuple(map(one, spec.match_conditions)),
        target_match_conditions=tuple(map(one, spec.target_match_conditions)),
        mutations=tuple(
            CelMutation(one(each.apply_configuration), one(each.json_patch))
            for each in spec.mutations
        ),
        generate=tuple(
            CelGeneration(_redact_source(each.expression), _redact_template(each.template))
            for each in spec.generate
        ),
    )
