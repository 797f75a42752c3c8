"""What can be told from the text of Rego without running it."""

import re

from kube_blindspot.cluster.fields import Path

_STRING = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
_INDEX = re.compile(r"""(?<=[\w\])])\[["'](\w++)["']\]""")


def plain_code(source: str) -> str:
    """Without comments, and with `a["b"]` written `a.b`."""
    code = re.sub(f"({_STRING})|#.*", lambda found: found[1] or "", source)
    return _INDEX.sub(r".\1", code)


def names_field(code: str, field: Path) -> bool:
    if field[-1] == "ephemeralContainers":
        return field[-1] in code
    return re.search(rf"(?<!\w){re.escape('.'.join(field))}(?!\w)", code) is not None


def quotes(code: str, word: str) -> bool:
    return f'"{word}"' in code or f"'{word}'" in code
