"""The wildcards `*` and `?`, as Kyverno and Gatekeeper read them."""

import re
from collections.abc import Callable
from functools import lru_cache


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


def any_matches(patterns: tuple[str, ...], text: str) -> bool:
    return not patterns or any(wildcard_match(pattern, text) for pattern in patterns)
