"""Go's regular expressions. RE2 takes linear time, so a pattern from a cluster stalls nothing."""

import re
from functools import lru_cache
from typing import Any

from kube_blindspot.model.results import UndecidedError

MAX_PATTERN = 512
MAX_TEXT = 2**16
_MOST_MEMORY = 2**18
# Go has no \\C, and reads (?<name> only from 1.22. Other escapes are only stepped over.
_NOT_IN_EVERY_GO = re.compile(r"(\\C|\(\?<)|\\.")


def search(pattern: str, text: str) -> bool:
    if len(text) > MAX_TEXT:
        raise UndecidedError(f"a regular expression meets a text of over {MAX_TEXT} characters")
    return compile_regex(pattern).search(text.encode(errors="replace")) is not None


@lru_cache(maxsize=128)
def compile_regex(pattern: str) -> Any:
    # Here, because most clusters have no rule with a regular expression.
    import re2

    if len(pattern) > MAX_PATTERN:
        raise UndecidedError(f"a regular expression is over {MAX_PATTERN} characters long")
    if found := next(filter(None, _NOT_IN_EVERY_GO.findall(pattern)), ""):
        raise UndecidedError(f"Go may refuse the {found} in the regular expression {pattern!r}")
    options = re2.Options()
    options.log_errors, options.never_capture, options.max_mem = False, True, _MOST_MEMORY
    try:
        return re2.compile(pattern.encode(errors="replace"), options)
    except re2.error:
        raise UndecidedError(
            f"the regular expression {pattern!r} is invalid or too large"
        ) from None
