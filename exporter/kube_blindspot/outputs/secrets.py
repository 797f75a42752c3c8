"""Reads a token or password from a file, without ever repeating it."""

from pathlib import Path

from kube_blindspot.documents.encoding import read_text
from kube_blindspot.errors import UserError


def read_secret(path: str | Path) -> str:
    secret = read_text(path).strip()
    if not secret or not secret.isprintable():
        raise UserError(f"{path} must hold exactly one line")
    return secret
