"""Finds the line of each key in a small file, so that an error can name it."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

import yaml
from yaml import events

from kube_blindspot.sources.documents.text import Text
from kube_blindspot.sources.documents.yaml_reader import Parser


def key_lines(name: str, content: bytes) -> dict[str, int]:
    """Lines by path, such as `ignore[0].name`. Raises UserError for a key that is given twice.

    `content` must have passed `parse_documents`, which bounds its depth.
    """
    text, lines = Text(name, BytesIO(content)), dict[str, int]()
    stream: Iterator[Any] = iter(Parser("".join(iter(text.read, ""))).get_event, None)

    def walk(start: Any, path: str) -> None:
        lines.setdefault(path, start.start_mark.line + 1)
        if isinstance(start, events.SequenceStartEvent):
            for position, item in enumerate(_children(stream)):
                walk(item, f"{path}[{position}]")
        elif isinstance(start, events.MappingStartEvent):
            seen: dict[str, int] = {}
            for key in _children(stream):
                word, line = getattr(key, "value", f"*{key.anchor}"), key.start_mark.line + 1
                below = f"{path}.{word}".lstrip(".")
                if word in seen and word != "<<":
                    raise text.error(line, f"{below}: given twice, first at line {seen[word]}")
                seen[word] = lines[below] = line
                walk(next(stream), below)

    # JSON is read as YAML here. The little of it that is not YAML only costs the later lines.
    with suppress(yaml.YAMLError):
        for event in stream:
            if isinstance(event, events.CollectionStartEvent):
                walk(event, "")
    return lines


def _children(stream: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(stream), events.CollectionEndEvent):
        yield event
