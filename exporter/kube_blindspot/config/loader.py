"""Reads the config file, and refuses a wrong key or value with its path and the nearest name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import asdict

from kube_blindspot.checks.model import Check
from kube_blindspot.checks.registry import ALL_CHECKS
from kube_blindspot.checks.settings import Duration, Section
from kube_blindspot.config.schema import FORMAT_VERSION, Config, FindingSettings, Sections
from kube_blindspot.durations import parse_duration
from kube_blindspot.errors import UserError, suggest
from kube_blindspot.sources.documents import parse_documents

_LOCATED = re.compile(r"(?P<problem>.*) - at (?:`key` in )?`\$\.?(?P<path>.*)`", re.DOTALL)


def load_config(path: Path | None, only: Sequence[str] = ()) -> Config:
    """`only` replaces the file's choice of checks."""
    if path is None:
        return build_config({}, only)
    try:
        documents = list(parse_documents(str(path), path.read_bytes()))
    except OSError as error:
        raise UserError(f"cannot read config {path}: {error.strerror}") from None
    if len(documents) > 1:
        raise UserError(f"{path}:{documents[1][0]}: a config file holds one document")
    return build_config(documents[0][1] if documents else {}, only, origin=str(path))


def build_config(
    document: Any,
    only: Sequence[str] = (),
    *,
    origin: str = "config",
    checks: Sequence[Check] = ALL_CHECKS,
) -> Config:
    names = [check.name for check in checks]
    for name in only:
        if name not in names:
            raise UserError(f"--checks: no check {name!r}; {suggest(name, names)}")
    try:
        parsed = _parse(document, checks)
    except UserError as error:
        raise UserError(f"{origin}: {error}") from None
    settings = asdict(parsed.checks)
    enabled = tuple(c for c in checks if (c.name in only if only else settings[c.name].enabled))
    if not enabled:
        raise UserError(f"{origin}: checks: every check is disabled")
    sections = [*asdict(parsed).values(), *settings.values()]
    return Config(enabled, asdict(parsed.findings), parsed.ignore, {type(s): s for s in sections})


def file_type(checks: Sequence[Check] = ALL_CHECKS) -> type[msgspec.Struct]:
    """The type of a whole config file."""
    finding_types = [declared for check in checks for declared in check.finding_types]
    by_name = {
        "checks": _section("Checks", {check.name: check.settings for check in checks}),
        "findings": _section("Findings", {t.name: FindingSettings for t in finding_types}),
    }
    return _section("File", by_name, base=Sections)


def _section(name: str, fields: Mapping[str, type], base: type = Section) -> type[msgspec.Struct]:
    declared = [
        (key, kind, msgspec.field(default=kind(), name=key)) for key, kind in fields.items()
    ]
    return msgspec.defstruct(name, declared, bases=(base,), frozen=True)


def _parse(document: Any, checks: Sequence[Check]) -> Any:
    if isinstance(document, dict) and document.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise UserError(
            f"version: {document['version']!r} is unknown; this release reads {FORMAT_VERSION}"
        )
    shape = file_type(checks)
    try:
        checked = _check_names(document, inspect.type_info(shape), "")
        parsed: Any = msgspec.convert(checked, shape, dec_hook=_decode_duration)
    except msgspec.ValidationError as error:
        located = _LOCATED.fullmatch(str(error))
        problem = f"{located['path']}: {located['problem']}" if located else str(error)
        raise UserError(problem) from None
    for position, rule in enumerate(parsed.ignore):
        if rule.finding is not None:
            _require_name(rule.finding, asdict(parsed.findings), f"ignore[{position}].finding")
    return parsed


def _decode_duration(expected: type, value: Any) -> Duration:
    if expected is not Duration:
        raise NotImplementedError(expected)
    return Duration(seconds=parse_duration(str(value)).total_seconds())


def _check_names(value: Any, expected: inspect.Type, path: str) -> Any:
    """Refuse unknown keys and choices, which msgspec cannot suggest for, and drop null keys."""
    match expected:
        case inspect.UnionType(types=(only, inspect.NoneType())):
            return _check_names(value, only, path)
        case inspect.StructType(fields=fields) if isinstance(value, dict):
            types = {field.encode_name: field.type for field in fields}
            checked = {}
            for key, item in value.items():
                below = f"{path}.{key}".lstrip(".")
                _require_name(str(key), types, below, "unknown key")
                if item is not None:
                    checked[key] = _check_names(item, types[key], below)
            return checked
        case inspect.VarTupleType(item_type=item_type) if isinstance(value, list):
            return [_check_names(item, item_type, f"{path}[{i}]") for i, item in enumerate(value)]
        case inspect.EnumType(cls=choices) if isinstance(value, str):
            _require_name(value, [choice.value for choice in choices], path)
    return value


def _require_name(name: str, valid: Iterable[str], path: str, problem: str = "") -> None:
    if name not in valid:
        raise UserError(f"{path}: {problem or f'{name!r} is not valid'}; {suggest(name, valid)}")
