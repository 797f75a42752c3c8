"""The error that reaches the user as one line instead of a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Bad usage, bad input or no connection. The message names the cause."""


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """Name the nearest valid spelling, or all of them when none is near."""
    names = sorted(valid)
    folded = {name.lower(): name for name in names}
    nearest = get_close_matches(wrong.lower(), folded, n=1, cutoff=0.5)
    return f"did you mean {folded[nearest[0]]!r}?" if nearest else f"valid: {', '.join(names)}"
