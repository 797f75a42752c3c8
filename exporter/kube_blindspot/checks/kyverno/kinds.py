"""Kyverno's wildcards and kind strings."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

_VERSION = re.compile(r"v[0-9]((alpha|beta)[0-9])?|\*")
_LOOSE_VERSION = re.compile(r"^v[0-9]|\*$")


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text


def wildcard_match(pattern: str, text: str) -> bool:
    """Whole string: `*` is any run of characters, `?` is exactly one, and nothing escapes them."""
    if pattern == "*":
        return True
    return _compile(pattern)(text) is not None if has_wildcard(pattern) else pattern == text


@lru_cache(maxsize=1024)
def _compile(pattern: str) -> Callable[[str], object]:
    first, *rest = (".".join(map(re.escape, run.split("?"))) for run in pattern.split("*"))
    # The earliest place for a run between two stars is always right, so the groups are atomic.
    middle = "".join(f"(?>.*?{run})" for run in rest[:-1] if run)
    return re.compile(first + middle + (f".*{rest[-1]}" if rest else ""), re.DOTALL).fullmatch


@dataclass(frozen=True, slots=True)
class KindSelector:
    """Each field is a wildcard pattern."""

    group: str
    version: str
    kind: str
    subresource: str = ""

    def matches(self, group: str, version: str, kind: str, subresource: str = "") -> bool:
        return (
            wildcard_match(self.kind, kind)
            and wildcard_match(self.group, group)
            and wildcard_match(self.version, version)
            and wildcard_match(self.subresource, subresource)
        )


@lru_cache(maxsize=1024)
def parse_kind(text: str, *, loose_versions: bool = False) -> KindSelector:
    """Read `Pod`, `apps/v1/Deployment` or `Pod/exec`. Before 1.14, versions are loose."""
    *pieces, last = text.split("/")
    pieces += last.split(".")
    versioned = (_LOOSE_VERSION.search if loose_versions else _VERSION.fullmatch)(pieces[0])
    match pieces:
        case [kind]:
            return KindSelector("*", "*", kind)
        case ["*", subresource] if subresource == subresource.lower():
            return KindSelector("*", "*", "*", subresource)
        case [_, _] | [_, _, _] if versioned:
            return KindSelector("*", *pieces)
        case [kind, subresource]:
            return KindSelector("*", "*", kind, subresource)
        case [_, _, _] | [_, _, _, _]:
            return KindSelector(*pieces)
    return KindSelector("", "", "")
