"""The few shapes of a Kyverno rule's conditions whose meaning for an update is certain."""

import re
from typing import Any

_OPERATION = re.compile(r"\{\{\s*+request\.operation\s*+(?:\|\|\s*+'\w*+'\s*+)?\}\}")
_OPERATIONS = ("CREATE", "UPDATE", "DELETE", "CONNECT", "BACKGROUND")
_AMONG = ("Equals", "In", "AnyIn", "AllIn")
_NOT_AMONG = ("NotEquals", "NotIn", "AnyNotIn", "AllNotIn")


def rule_out_updates(conditions: Any) -> bool:
    """A bare list is the old spelling of `all`."""
    groups = conditions if isinstance(conditions, dict) else {"all": conditions}
    return any(_failures(groups.get("all"))) or all(_failures(groups.get("any")) or [False])


def _failures(conditions: Any) -> list[bool]:
    return [_fails_on_update(each) for each in conditions] if isinstance(conditions, list) else []


def _fails_on_update(condition: Any) -> bool:
    match condition:
        case {"key": str(key), "operator": operator, "value": value} if _OPERATION.fullmatch(key):
            values = value if isinstance(value, list) else [value]
            if all(each in _OPERATIONS for each in values):
                return operator in (_NOT_AMONG if "UPDATE" in values else _AMONG)
    return False
