"""Reads a token or password from a file, without ever repeating it."""

from pathlib import Path

from kube_blindspot.errors import UserError


def read_secret(path: str | Path) -> str:
    try:
        secret = Path(path).read_text("utf-8-sig").strip()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise UserError(f"{path} is not UTF-8 text") from None
    if not secret or not secret.isprintable():
        raise UserError(f"{path} must hold exactly one line")
    return secret
