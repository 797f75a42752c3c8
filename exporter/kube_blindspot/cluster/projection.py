"""Resources whose fields are known only at run time, because a policy names them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from kube_blindspot.cluster.digests import hashed
from kube_blindspot.cluster.kinds import ApiKind
from kube_blindspot.cluster.records import LabelledMeta, Record
from kube_blindspot.cluster.resources import RawObject, Resource, Scope, UndecodableError, decode_as

Path = tuple[str, ...]
"""Map keys from the object's root. A list on the way is followed into every element."""

_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_Tree = dict[str, "_Tree | None"]
_split_map = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_split_list = msgspec.json.Decoder(list[msgspec.Raw]).decode


class Projected(Record, frozen=True):
    metadata: LabelledMeta
    fields: dict[str, Any] = {}
    """The object cut down to the paths asked for; `metadata` too, when a path starts there."""


def is_private(kind: ApiKind, path: Path) -> bool:
    """Whether a path leads to what is never kept. A rule that reads one is unjudged."""
    if (kind.group, kind.kind) == ("", "Secret") and path[:1] in (("data",), ("stringData",)):
        return True
    in_environment = "env" in path and path[0] != "metadata" and path[-1] in ("env", "value")
    return not path or in_environment or _LAST_APPLIED in path


def projection(
    kind: ApiKind,
    paths: Iterable[Path],
    *,
    version: str = "",
    scope: Scope | None = None,
    compared: Iterable[Path] = (),
) -> Resource[Projected]:
    """A resource that keeps labels and `paths`. Ask for one union of paths per kind.

    A snapshot holds only digests at the paths that are merely `compared`.
    """
    wanted = frozenset(path for path in paths if not is_private(kind, path))
    return Resource(
        kind.group,
        kind.kind,
        kind.plural,
        Projected,
        version=version or kind.versions[0],
        namespaced=kind.namespaced,
        scope=scope or Scope(),
        metadata_only=all(path[0] == "metadata" for path in wanted),
        prepare=_Cut(wanted),
        redact=_Hash(frozenset(compared)),
        stored_as="paths",
    )


def projected_paths(resource: Resource[Any]) -> frozenset[Path] | None:
    """None for a resource that is not a projection."""
    return resource.prepare.paths if isinstance(resource.prepare, _Cut) else None


@dataclass(frozen=True)
class _Hash:
    paths: frozenset[Path]

    def __call__(self, record: Projected) -> Projected:
        return Projected(record.metadata, self._below(record.fields, ())) if self.paths else record

    def _below(self, value: Any, path: Path) -> Any:
        if path in self.paths:
            return hashed(value, path)
        if isinstance(value, dict):
            return {key: self._below(item, (*path, key)) for key, item in value.items()}
        return [self._below(item, path) for item in value] if isinstance(value, list) else value


@dataclass(frozen=True)
class _Cut:
    paths: frozenset[Path]

    @cached_property
    def _tree(self) -> _Tree:
        root: _Tree = {}
        # Longest first, so that a path which covers a longer one replaces it.
        for path in sorted(self.paths, key=len, reverse=True):
            branch = root
            for key in path[:-1]:
                branch = branch.setdefault(key, {})  # type: ignore[assignment]
            branch[path[-1]] = None
        return root

    def __call__(self, raw: RawObject) -> RawObject:
        top = decode_as(dict[str, msgspec.Raw], raw)
        try:
            fields = _cut_map(top, self._tree)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise UndecodableError(str(error)) from None
        return msgspec.json.encode({"metadata": top.get("metadata"), "fields": fields})


def _cut_map(entries: dict[str, msgspec.Raw], tree: _Tree) -> dict[str, Any]:
    return {key: _cut(entries[key], below) for key, below in tree.items() if key in entries}


def _cut(raw: msgspec.Raw, tree: _Tree | None) -> Any:
    opening = bytes(memoryview(raw)[:1])
    if tree is not None and opening == b"{":
        return _cut_map(_split_map(raw), tree)
    if tree is not None and opening == b"[":
        return [_cut(element, tree) for element in _split_list(raw)]
    return _scrub(msgspec.json.decode(raw))


def _scrub(value: Any, parent: str = "") -> Any:
    """A path may end above private values, as `spec` does."""
    if isinstance(value, list):
        return [_scrub(element, parent) for element in value]
    if isinstance(value, dict):
        return {
            key: _scrub(item, key)
            for key, item in value.items()
            if key != _LAST_APPLIED and (parent, key) != ("env", "value")
        }
    return value
