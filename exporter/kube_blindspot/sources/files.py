"""Fills tables from manifests instead of an API server."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from kube_blindspot.cluster.kinds import API_KINDS, ApiKind, kind_metadata
from kube_blindspot.cluster.records import Key, LabelledMeta, Record
from kube_blindspot.cluster.resources import Resource, Scope, UndecodableError, decode_as
from kube_blindspot.cluster.store import Store, SyncState, Table
from kube_blindspot.errors import UserError
from kube_blindspot.sources.documents import parse_documents
from kube_blindspot.sources.listing import Listing, identify, update

_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True, slots=True)
class Manifest:
    origin: str
    group: str
    version: str
    kind: str
    raw: bytes | None
    """None stands for a typed list with no items, which says "none"."""


class _Labelled(Record, frozen=True):
    metadata: LabelledMeta


def read_manifests(paths: Iterable[str]) -> Iterator[Manifest]:
    for given in paths:
        found = False
        for name, content in _contents(given):
            for line, document in parse_documents(name, content):
                for manifest in manifests_in(document, f"{name}:{line}"):
                    found = True
                    yield manifest
        if not found:
            source = "standard input" if given == "-" else given
            raise UserError(f"{source} holds no Kubernetes objects")


def _contents(given: str) -> Iterator[tuple[str, bytes]]:
    if given == "-":
        yield "standard input", sys.stdin.buffer.read()
        return
    path = Path(given)
    try:
        for file in _files_below(path) if path.is_dir() else [path]:
            yield str(file), file.read_bytes()
    except OSError as error:
        raise UserError(f"cannot read {error.filename}: {error.strerror}") from None


def _files_below(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith("."):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _files_below(entry)
        elif entry.suffix.lower() in _SUFFIXES and entry.is_file():
            yield entry


def manifests_in(
    document: Any, origin: str, api_version: Any = None, kind: Any = None
) -> Iterator[Manifest]:
    """The objects in one document. Items of a typed list take their kind from it."""
    if isinstance(document, list):
        for item in document:
            yield from manifests_in(item, origin, api_version, kind)
    if not isinstance(document, dict):
        return
    api_version, kind = document.get("apiVersion", api_version), document.get("kind", kind)
    if not isinstance(api_version, str) or not isinstance(kind, str):
        return
    group, _, version = api_version.rpartition("/")
    if kind.endswith("List") and "items" in document:
        item_kind = kind.removesuffix("List") or None
        if item_kind and not document["items"]:
            yield Manifest(origin, group, version, item_kind, None)
        yield from manifests_in(document["items"], origin, api_version, item_kind)
        return
    try:
        yield Manifest(origin, group, version, kind, msgspec.json.encode(document))
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise UserError(f"{origin}: this {kind} cannot be written as JSON: {error}") from None


class FileSource:
    """A kind with no object in the files is unknown, not empty."""

    def __init__(self, manifests: Iterable[Manifest], store: Store) -> None:
        self._store = store
        self._by_kind: dict[tuple[str, str], list[Manifest]] = defaultdict(list)
        for manifest in manifests:
            self._by_kind[manifest.group, manifest.kind].append(manifest)

    async def load(self, resources: Set[Resource[Any]]) -> None:
        for resource in resources:
            if resource == API_KINDS:
                self._fill_kinds(self._store.table(API_KINDS))
            else:
                self._fill(self._store.table(resource))

    def deliver(self, manifest: Manifest) -> None:
        """Add or replace one object of a kind that the files hold, as a watch event would."""
        assert manifest.raw is not None
        key = self._drop(manifest)
        self._by_kind[manifest.group, manifest.kind].append(manifest)
        for table in self._loaded_tables(manifest):
            if _in_scope(table.resource.scope, manifest.raw):
                update(table, key, manifest.raw)
            else:
                table.apply(key, None)

    def withdraw(self, manifest: Manifest) -> None:
        key = self._drop(manifest)
        self._by_kind[manifest.group, manifest.kind].append(replace(manifest, raw=None))
        for table in self._loaded_tables(manifest):
            table.apply(key, None)

    def _drop(self, manifest: Manifest) -> Key:
        assert manifest.raw is not None
        key, others = identify(manifest.raw)[0], self._by_kind[manifest.group, manifest.kind]
        others[:] = [other for other in others if other.raw and identify(other.raw)[0] != key]
        return key

    def _loaded_tables(self, manifest: Manifest) -> list[Table[Any]]:
        return [
            table
            for resource, table in self._store.tables.items()
            if (resource.group, resource.kind) == (manifest.group, manifest.kind)
            and table.ever_synced
        ]

    def _fill(self, table: Table[Any]) -> None:
        resource = table.resource
        manifests = self._by_kind.get((resource.group, resource.kind))
        if not manifests:
            table.set_state(SyncState.ABSENT)
            return
        listing = Listing(table)
        for manifest in manifests:
            try:
                if manifest.raw is not None and _in_scope(resource.scope, manifest.raw):
                    listing.add(manifest.raw)
            except UndecodableError as error:
                raise UserError(f"{manifest.origin}: bad {manifest.kind}: {error}") from None
        table.set_version(manifests[0].version)
        listing.commit()
        table.set_state(SyncState.SYNCED)

    def _fill_kinds(self, table: Table[ApiKind]) -> None:
        for (group, kind), manifests in self._by_kind.items():
            served = ApiKind(
                kind_metadata(group, kind),
                group,
                kind,
                _guess_plural(kind),
                tuple(dict.fromkeys(manifest.version for manifest in manifests)),
                namespaced=any(_has_namespace(manifest) for manifest in manifests),
            )
            table.apply(served.key, served)
        table.set_state(SyncState.ABSENT)


def _in_scope(scope: Scope, raw: bytes) -> bool:
    return scope == Scope() or scope.admits(decode_as(_Labelled, raw).metadata)


def _has_namespace(manifest: Manifest) -> bool:
    try:
        return bool(manifest.raw and decode_as(Record, manifest.raw).namespace)
    except UndecodableError:
        return False


def _guess_plural(kind: str) -> str:
    """As kubectl guesses without a server."""
    name = kind.lower()
    if name.endswith("endpoints"):
        return name
    if name.endswith("s"):
        return name + "es"
    return name[:-1] + "ies" if name.endswith("y") and name[-2:-1] not in "aeiou" else name + "s"
