"""The `{{ variables }}` that can be filled in without Kyverno: plain fields of the trigger."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from kube_blindspot.cluster.projection import Path
from kube_blindspot.model.results import UndecidedError

Scalar = str | int | float | bool
Values = Mapping[Path, Scalar]

_VARIABLE = re.compile(r"\{\{([^{}]*)\}\}")
_STEP = re.compile(r'\.(?:([A-Za-z_][A-Za-z0-9_]*)|"([^"\\]+)")')
_OBJECT = re.compile(rf"request\.object((?:{_STEP.pattern})+)")
_VOLATILE = ("resourceVersion", "generation", "managedFields")


@dataclass(frozen=True, slots=True)
class Template:
    parts: tuple[str | Path, ...] = ()

    @property
    def paths(self) -> list[Path]:
        return [part for part in self.parts if not isinstance(part, str)]

    def value(self, values: Values) -> Scalar:
        """A variable that stands alone keeps its type."""
        if len(self.parts) == 1 and not isinstance(self.parts[0], str):
            return values[self.parts[0]]
        return self.text(values)

    def text(self, values: Values) -> str:
        return "".join(p if isinstance(p, str) else as_text(values[p]) for p in self.parts)


def as_text(value: Scalar) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def is_literal(text: str) -> bool:
    return "{{" not in text and "$(" not in text


def parse_template(text: str) -> Template:
    pieces = _VARIABLE.split(text)
    if "\\{{" in text or not all(map(is_literal, pieces[::2])):
        raise UndecidedError("it uses a reference, or a nested or escaped variable")
    parts = (_path(piece.strip()) if n % 2 else piece for n, piece in enumerate(pieces))
    return Template(tuple(filter(None, parts)))


def _path(expression: str) -> Path:
    if expression == "request.namespace":
        return "metadata", "namespace"
    found = _OBJECT.fullmatch(expression)
    if found is None:
        raise UndecidedError("it uses a variable that is not a plain field of the trigger")
    path = tuple(plain or quoted for plain, quoted in _STEP.findall(found[1]))
    if path[0] == "status" or (path[0] == "metadata" and path[-1] in _VOLATILE):
        raise UndecidedError(f"it copies {'.'.join(path)}, which keeps changing")
    return path
