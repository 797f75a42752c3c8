"""The kinds that rules name, and the fields of their objects."""

from enum import Enum, auto
from typing import Any, NamedTuple

from kube_blindspot.cluster.kinds import API_KINDS, ApiKind, by_kind, kind_metadata
from kube_blindspot.cluster.projection import Path, Projected
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.expressions.wildcards import wildcard_match
from kube_blindspot.systems.kyverno.kinds import KindSelector


class Served(NamedTuple):
    """One version of a kind that the cluster has."""

    group: str
    version: str
    kind: str
    plural: str
    namespaced: bool

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    @property
    def is_namespace(self) -> bool:
        return self.kind == "Namespace" and not self.group

    @property
    def api_kind(self) -> ApiKind:
        metadata = kind_metadata(self.group, self.kind)
        return ApiKind(
            metadata, self.group, self.kind, self.plural, (self.version,), self.namespaced
        )

    def ref(self, key: Key) -> ObjectRef:
        return ObjectRef(self.api_version, self.kind, *key)

    def __str__(self) -> str:
        return f"{self.plural}.{self.group}" if self.group else self.plural


def resolve(cluster: Cluster, selector: KindSelector) -> list[Served]:
    """The kinds that a selector with a literal kind means. `Node` alone means the core one."""
    found = [
        Served(kind.group, versions[0], kind.kind, kind.plural, kind.namespaced)
        for kind in cluster.table(API_KINDS).where(by_kind, selector.kind)
        if kind.watchable and wildcard_match(selector.group, kind.group)
        if (versions := [v for v in kind.versions if wildcard_match(selector.version, v)])
    ]
    return [kind for kind in found if not kind.group] or sorted(found)


class Gap(Enum):
    ABSENT = auto()
    UNKNOWN = auto()


def needs_projecting(path: Path) -> bool:
    """Whether `value_at` needs more than what every projection keeps."""
    kept = ("name", "namespace", "uid", "labels")
    in_metadata = len(path) > 1 and path[0] == "metadata" and path[1] in kept
    return not in_metadata and path not in (("kind",), ("apiVersion",))


def value_at(kind: Served, record: Projected, path: Path) -> Any:
    """The value of a field, or a `Gap`."""
    value: Any = record.fields
    if not needs_projecting(path):
        metadata = record.metadata
        kept = {"name": metadata.name, "namespace": metadata.namespace, "uid": metadata.uid}
        value = {
            "kind": kind.kind,
            "apiVersion": kind.api_version,
            "metadata": {k: v for k, v in kept.items() if v} | {"labels": metadata.labels},
        }
    for key in path:
        if not isinstance(value, dict):
            return Gap.UNKNOWN
        if (value := value.get(key)) is None:
            return Gap.ABSENT
    return value
