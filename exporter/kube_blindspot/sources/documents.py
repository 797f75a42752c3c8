"""Reads the text of YAML and JSON files into plain values, each with the line it starts on."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from kube_blindspot.errors import UserError

_JSON_START = re.compile(r'\s*(\{\s*["}]|\[)')
_SPACE = re.compile(r"\s*")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads YAML as Kubernetes does: a timestamp, or a lone `=`, stays text."""


for _tag in ("timestamp", "value"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_scalar)


def parse_documents(name: str, content: bytes) -> Iterator[tuple[int, Any]]:
    """Every non-empty document of a file. Raises UserError with the file, line and cause."""
    text = _decode_text(name, content)
    try:
        yield from _json_documents(text) if _JSON_START.match(text) else _yaml_documents(text)
    except json.JSONDecodeError as error:
        raise UserError(f"{name}:{error.lineno}: not valid JSON: {error.msg}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"{name}:{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(f"{name}: not valid YAML: {' '.join(str(error).split())}") from None


def _decode_text(name: str, content: bytes) -> str:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeError:
        raise UserError(f"{name}: not UTF-8 or UTF-16 text") from None


def _json_documents(text: str) -> Iterator[tuple[int, Any]]:
    decoder = json.JSONDecoder()
    line, previous, end = 1, 0, 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", previous, start)
        previous = start
        value, end = decoder.raw_decode(text, start)
        yield line, value


def _yaml_documents(text: str) -> Iterator[tuple[int, Any]]:
    loader = _Loader(text)
    while loader.check_node():
        node = loader.get_node()
        if (value := loader.construct_document(node)) is not None:
            yield node.start_mark.line + 1, value
