"""Tells a kind that a rule misnames from one that is merely not installed."""

from typing import NamedTuple

from kube_blindspot.cluster.kinds import API_KINDS, ApiKind
from kube_blindspot.cluster.view import Cluster, is_live

# Admission is shown these for subresources, and discovery does not list them as kinds.
_ONLY_SENT = ("Scale", "Eviction", "Binding", "TokenRequest")


class Named(NamedTuple):
    """A kind, or with `by_plural` a resource, as a rule writes it."""

    group: str
    name: str
    by_plural: bool = False
    versions: tuple[str, ...] = ("*",)


def _spellings(kind: ApiKind) -> set[str]:
    return {kind.kind.lower(), kind.plural}


def _has_no_custom_kinds(group: str) -> bool:
    return "." not in group or "/" in group


def misnamed(cluster: Cluster, listed: list[Named]) -> list[tuple[Named, ApiKind]]:
    """Each with the kind that was meant. Empty if any of them may match something."""
    found = []
    for named in listed:
        if named.name in ("*", *_ONLY_SENT) or named.name.endswith("Options"):
            return []
        alike = sorted(
            cluster.table(API_KINDS).where(_spellings, named.name.lower()), key=lambda k: k.key
        )
        in_group = [kind for kind in alike if named.group in ("*", kind.group)]
        if any(_is_named(cluster, named, kind) for kind in in_group):
            return []
        # Files hold only some kinds, so they prove no more than that a built-in one is elsewhere.
        elsewhere = [
            k for k in alike if is_live(cluster) or (k.kind != "Event" and _is_built_in(k))
        ]
        if meant := in_group or (elsewhere if _has_no_custom_kinds(named.group) else []):
            found.append((named, meant[0]))
        elif not is_live(cluster):
            return []
    return found


def _is_built_in(kind: ApiKind) -> bool:
    return "." not in kind.group or kind.group.endswith(".k8s.io")


def _is_named(cluster: Cluster, named: Named, kind: ApiKind) -> bool:
    has_version = not is_live(cluster) or bool({"*", *kind.versions} & set(named.versions))
    return has_version and named.name == (kind.plural if named.by_plural else kind.kind)


def describe(named: Named, meant: ApiKind) -> tuple[str, str]:
    """What is wrong, and what to write."""
    own = meant.plural if named.by_plural else meant.kind
    where = f"the API group {named.group}" if named.group else "the core API group"
    versions = "" if "*" in named.versions else f" in {', '.join(named.versions)}"
    version = f', apiVersions: ["{meant.versions[0]}"]' if named.by_plural else ""
    key = "resources" if named.by_plural else "kinds"
    return (
        f"It names {named.name}{versions} of {where}, which does not exist.",
        f'Write apiGroups: ["{meant.group}"]{version} and {key}: ["{own}"].',
    )
