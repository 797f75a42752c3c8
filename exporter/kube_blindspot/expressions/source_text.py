"""What can be told from the text of CEL, Rego or JMESPath without running it."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from kube_blindspot.cluster.projection import Path

BOUND = r"(<=|>=|<|>|==|!=)([0-9]{1,9})"
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_STRING = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
_INDEX = re.compile(r"""(?<=[\w\])])\[\??["'](\w++)["']\]""")


@dataclass(frozen=True, slots=True)
class Limit:
    """Plain comparisons, all of which the replica count must satisfy."""

    bounds: tuple[tuple[str, int], ...]
    skips_absent: bool
    """Whether an object without the field passes, as the Scale for zero then does."""

    def refuses(self, count: int) -> bool:
        return not all(COMPARISONS[name](count, number) for name, number in self.bounds)

    def refuses_scale(self, count: int) -> bool:
        return self.refuses(count) if count else not self.skips_absent


def numbers_in(limits: Iterable[Limit | None]) -> tuple[int, ...]:
    return tuple(number for limit in limits if limit for _, number in limit.bounds)


def plain_code(source: str, comment: str) -> str:
    """Without comments, and with `a["b"]` and `a.?b` written `a.b`."""
    code = re.sub(f"({_STRING})|{comment}.*", lambda found: found[1] or "", source)
    return _INDEX.sub(r".\1", code).replace(".?", ".").replace("dyn(object)", "object")


def names_field(code: str, field: Path, root: str = "") -> bool:
    if field[-1] == "ephemeralContainers":
        return field[-1] in code
    path = ".".join((root, *field) if root else field)
    return re.search(rf"(?<!\w){re.escape(path)}(?!\w)", code) is not None


def quotes(code: str, word: str) -> bool:
    return f'"{word}"' in code or f"'{word}'" in code
