"""Reads what `-f` names, and accounts for everything that it leaves out."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from kube_blindspot.documents import read_pieces
from kube_blindspot.documents.pieces import Document
from kube_blindspot.errors import UserError
from kube_blindspot.sources.files.compressed import CompressedObjects
from kube_blindspot.sources.files.folders import STDIN, Progress, files_below, is_excluded, opened
from kube_blindspot.sources.files.manifests import (
    SAVE_AS,
    Manifest,
    encode,
    has_type,
    is_list,
    manifests_in,
    manifests_in_item,
)
from kube_blindspot.sources.snapshots.layout import Snapshot, is_snapshot, open_snapshot
from kube_blindspot.text import printable, some_of

_SIGNS_OF_OBJECTS = (b"apiversion", b"kind:", b'"kind"', b"metadata:", b'"metadata"')
_SEARCHED_BYTES = 2**24


class Reading:
    def __init__(
        self,
        paths: Iterable[str],
        progress: Progress = lambda *_: None,
        excluded: Sequence[str] = (),
    ) -> None:
        self._paths = [each for each in paths if not is_excluded(Path(each), excluded)]
        self._progress, self._excluded = progress, excluded
        self.snapshot: Snapshot | None = None
        self._count = 0
        self._passed_over: list[str] = []
        self._unrelated: list[str] = []
        self._empty_lists: list[str] = []
        self._pages: dict[tuple[str, str], str] = {}
        """Where each kind's first page is, or nothing once its last page has been read."""

    def manifests(self) -> Iterator[Manifest]:
        """Afterwards, `snapshot` and `notes` are set. Raises UserError."""
        first = ""
        if not self._paths:
            raise UserError("--exclude leaves out every file that -f names")
        for given in self._paths:
            before = self._count
            for manifest in self._read_given(given):
                self._count += 1
                first = first or manifest.origin
                yield manifest
            if self._count == before:
                name = STDIN if given == "-" else given
                raise UserError(f"{name} holds no Kubernetes objects; {SAVE_AS}")
        if self.snapshot and first:
            raise _not_alone(self.snapshot, first)
        if not self.snapshot and not first:
            raise UserError(f"{self._empty_lists[0]}: this List is empty, so there are no objects")
        for origin in filter(None, self._pages.values()):
            raise UserError(f"{origin}: this list is one page, and the last is missing; {SAVE_AS}")

    @property
    def notes(self) -> list[str]:
        kinds = {
            "not read (hidden, a pipe, or not named like YAML or JSON)": self._passed_over,
            "skipped (not a Kubernetes object)": self._unrelated,
            "an empty List names no kind, so its kind stays unknown": self._empty_lists,
        }
        return [f"{what}: {some_of(places)}" for what, places in kinds.items() if places]

    def _read_given(self, given: str) -> Iterator[Manifest]:
        if not given:
            raise UserError("-f needs a file, a folder or -")
        path = None if given == "-" else Path(given)
        try:
            if path is None or not path.is_dir():
                yield from self._read_file(path)
                return
            for file in files_below(path, self._passed_over, self._excluded):
                yield from self._read_found(file)
        except OSError as error:
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from None

    def _read_found(self, file: Path) -> Iterator[Manifest]:
        """Nobody asked for this file by name, so it may be broken if it is clearly not ours."""
        before = self._count, len(self._unrelated)
        try:
            yield from self._read_file(file)
        except UserError:
            if self._count > before[0] or self._may_hold_objects(file):
                raise
        if self._count == before[0]:
            self._unrelated[before[1] :] = [str(file)]

    def _may_hold_objects(self, file: Path) -> bool:
        with opened(file, self._progress) as stream:
            content = stream.read(_SEARCHED_BYTES)
        # Without NULs, UTF-16 is found too. What is still not text could be anything.
        text = content.replace(b"\0", b"").lower()
        is_binary = not text or b"\x01" in text or b"\x03" in text
        too_long = len(content) == _SEARCHED_BYTES
        return too_long or is_binary or any(sign in text for sign in _SIGNS_OF_OBJECTS)

    def _read_file(self, path: Path | None) -> Iterator[Manifest]:
        with opened(path, self._progress) as stream:
            yield from self.read_stream(printable(str(path or STDIN)), stream)

    def read_stream(self, name: str, stream: BinaryIO) -> Iterator[Manifest]:
        untyped, had_items = CompressedObjects(), False
        for piece in read_pieces(name, stream):
            origin = f"{name}:{piece.line}"
            if isinstance(piece, Document):
                yield from self._finish(piece.value, origin, untyped, had_items)
                untyped, had_items = CompressedObjects(), False
                continue
            had_items = True
            if has_type(piece.value):
                yield from self._objects(piece.value, origin)
            else:
                # What it is depends on its document's kind, which may come last.
                untyped.append(origin, encode(piece.value, origin))

    def _finish(
        self, document: Any, origin: str, untyped: CompressedObjects, had_items: bool
    ) -> Iterator[Manifest]:
        items = ((place, msgspec.json.decode(raw)) for place, raw in untyped)
        if is_snapshot(document):
            if self.snapshot:
                raise _not_alone(self.snapshot, origin)
            self.snapshot = open_snapshot(origin, document, untyped)
            self._count += 1
        elif is_list(document) and had_items:
            self._note_page(document, origin)
            for place, item in items:
                yield from manifests_in_item(item, place, document)
        elif isinstance(document, list):
            for place, item in items:
                yield from self._objects(item, place)
        else:
            if has_type(document) and untyped:
                document["items"] = [item for _, item in items]
            yield from self._objects(document, origin)

    def _objects(self, document: Any, origin: str) -> Iterator[Manifest]:
        found = list(manifests_in(document, origin))
        if is_list(document):
            self._note_page(document, origin)
            if not found:
                self._empty_lists.append(origin)
                self._count += 1
        elif not found:
            self._unrelated.append(origin)
        return iter(found)

    def _note_page(self, document: dict[str, Any], origin: str) -> None:
        kind, metadata = (document["apiVersion"], document["kind"]), document.get("metadata")
        if isinstance(metadata, dict) and metadata.get("continue"):
            self._pages.setdefault(kind, origin)
        else:
            self._pages[kind] = ""


def _not_alone(snapshot: Snapshot, other: str) -> UserError:
    return UserError(f"{snapshot.origin} is a snapshot, which is judged alone, not with {other}")
