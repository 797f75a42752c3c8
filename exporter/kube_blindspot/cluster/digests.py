"""Stand-ins for values that are only ever compared, and that may be credentials."""

import re
from hashlib import sha256
from typing import Any

from kube_blindspot.cluster.fields import UNKNOWN

_DIGEST = re.compile(r"hashed:[0-9a-f]{32}")
_QUANTITY = re.compile(r"[0-9.]{0,12}(?:[mkMGT]|[KMGT]i)?")


def is_digest(text: str) -> bool:
    return _DIGEST.fullmatch(text) is not None


def digest(text: str) -> str:
    """Two values are equal if their digests are, whichever of them was hashed before."""
    if is_digest(text):
        return text
    return f"hashed:{sha256(text.encode(errors='replace')).hexdigest()[:32]}"


def hashed(value: Any, path: tuple[str, ...]) -> Any:
    """With every text in it hashed. A quantity stays, because 0.5 must still equal 500m."""
    if isinstance(value, dict):
        return {key: hashed(item, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [hashed(item, path) for item in value]
    if not isinstance(value, str) or value in ("", UNKNOWN):
        return value
    is_data = path[:1] in (("data",), ("binaryData",))
    return digest(value) if is_data or not _QUANTITY.fullmatch(value) else value
