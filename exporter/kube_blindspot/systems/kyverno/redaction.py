"""Takes the values that a policy patches in out of a snapshot, and keeps what can be judged."""

import json
import re
from typing import Any

import yaml

from kube_blindspot.cluster.digests import hashed

DROPPED = "{{ dropped from the snapshot }}"
_VARIABLE = re.compile(r"\{\{.*?\}\}|\$\(.*?\)", re.DOTALL)
_CONDITION = re.compile(r"[<=X^]?\(.+\)")
_LONG_WORD = re.compile(r"\S{8}")
_LITERAL = re.compile(r"\{\{[^}]*['`]")
_DEEPEST = 64


def redact_values(value: Any, path: tuple[str, ...] = ()) -> Any:
    if len(path) > _DEEPEST:
        return DROPPED
    if isinstance(value, dict):
        return {key: redact_values(item, (*path, str(key))) for key, item in value.items()}
    if isinstance(value, list):
        # No list is judged, and environment values and arguments are in lists.
        return [DROPPED] if value else []
    if not isinstance(value, str) or "labels" in path[-2:-1]:
        return value
    if path and _CONDITION.fullmatch(path[-1].strip()):
        return value
    if not _VARIABLE.search(value):
        return hashed(value, path)
    # Neither text around a variable nor a literal inside one can be hashed.
    is_risky = _LONG_WORD.search(_VARIABLE.sub(" ", value)) or _LITERAL.search(value)
    return DROPPED if is_risky else value


def redact_operations(text: str) -> str:
    """For a JSON patch."""
    try:
        operations = [dict(operation) for operation in yaml.safe_load(text)]
        for operation in operations:
            if "value" in operation:
                path = tuple(str(operation.get("path")).split("/")[1:])
                operation["value"] = redact_values(operation["value"], path)
        return json.dumps(operations)
    except (yaml.YAMLError, RecursionError, TypeError, ValueError):
        return DROPPED
