"""Reads `patchesJson6902`, which is YAML in a text, with variables anywhere in it."""

import re
from contextlib import suppress
from typing import Any

from kube_blindspot.expressions.jmespath.functions import yaml_documents
from kube_blindspot.expressions.jmespath.variables import VARIABLE
from kube_blindspot.model.results import UndecidedError

_STAND_IN = re.compile(r"__variable_([0-9]{1,5})__")
_DEEPEST_NESTING = 4


def parse_operations(text: str) -> list[dict[str, Any]]:
    """The variables stay in the texts of the result."""
    found: list[str] = []

    def restored(value: Any) -> Any:
        if isinstance(value, dict):
            return {restored(key): restored(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(restored, value))
        return _STAND_IN.sub(lambda m: found[int(m[1])], value) if isinstance(value, str) else value

    def stand_in(variable: re.Match[str]) -> str:
        found.append(restored(variable[0]).replace('\\"', '"'))
        return f"__variable_{len(found) - 1}__"

    if not _STAND_IN.search(text):
        for _ in range(_DEEPEST_NESTING):
            text = VARIABLE.sub(stand_in, text)
        with suppress(UndecidedError):
            match yaml_documents(text):
                case [list(operations)] if all(isinstance(each, dict) for each in operations):
                    return list(restored(operations))
    raise UndecidedError("its JSON patch cannot be read before its variables are filled in")
