"""Keeps text from a cluster or a file inert in terminals, labels and suggested commands."""

import re
import shlex
from collections.abc import Iterable

_IN_URL = re.compile(r"(?<=://)[^/@\s]{1,512}@|(?<=[?&])([\w.-]{1,64}=)[^&\s\"']+")
_LONGEST_MESSAGE = 400


def printable(text: str, *, keep: str = "") -> str:
    """Spell out control and formatting characters, except those in `keep`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def command(*words: str) -> str:
    """A shell command in which every word stays one word."""
    return shlex.join(printable(word) for word in words)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def excerpt(message: str) -> str:
    """A controller's message on one line, without the parts of a URL that may hold a credential."""
    line = " ".join(message[: 10 * _LONGEST_MESSAGE].split())
    return shorten(_IN_URL.sub(lambda m: f"{m[1]}..." if m[1] else "", line), _LONGEST_MESSAGE)


def quoting(speaker: str, message: str) -> str:
    """A sentence to append to another. Empty without a message."""
    return f" {speaker} says: {message.removesuffix('.')}." if message else ""


def some_of(names: Iterable[str], limit: int = 5) -> str:
    """`a, b and 7 more`, in an order that does not depend on the input's."""
    ordered = sorted(set(names))
    shown = ", ".join(ordered[:limit])
    return shown if len(ordered) <= limit else f"{shown} and {len(ordered) - limit} more"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
