"""What a command that judges once says on standard error."""

import sys
import time
from typing import Self

import click

from kube_blindspot.text import printable

_QUIET_SECONDS = 0.5
_NAME_WIDTH = 40


def tell(note: str) -> None:
    click.echo(f"blindspot: {printable(note)}", err=True)


class ProgressLine:
    """One line that is rewritten in place: only on a terminal, and only once reading is slow."""

    def __init__(self) -> None:
        self._enabled = sys.stderr.isatty()
        self._due = time.monotonic() + _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            click.echo(f"\r{'':{self._width}}\r", err=True, nl=False)

    def show(self, name: str, done: int, size: int) -> None:
        if not self._enabled or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _QUIET_SECONDS
        share = f" of {size / 1e6:,.0f} MB ({done / size:.0%})" if size else " MB"
        line = f"reading {printable(name)[-_NAME_WIDTH:]}: {done / 1e6:,.0f}{share}"
        self._width = max(self._width, len(line))
        click.echo(f"\r{line:{self._width}}", err=True, nl=False)
