"""Turns the bytes of a file into text: UTF-8, UTF-16 or UTF-32, as Windows may have saved it."""

import json
from pathlib import Path

from kube_blindspot.errors import UserError

encoding_of = json.detect_encoding


def read_text(path: str | Path, errors: str = "strict") -> str:
    try:
        content = Path(path).read_bytes()
        return content.decode(encoding_of(content), errors)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise UserError(f"{path} is not UTF-8 text") from None
