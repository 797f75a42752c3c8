"""Sorts a repository's units into the clusters that they could make up."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from kube_blindspot.sources.repository.declared import Declared, Identity, dig, text_at
from kube_blindspot.sources.repository.units import Unit

_SCALED = ("Deployment", "StatefulSet", "ReplicaSet")
_SCALERS = ("HorizontalPodAutoscaler", "ScaledObject")
_MANY_REPLICAS = 1000


@dataclass
class _Overlay:
    paths: list[str] = field(default_factory=list)
    objects: dict[Identity, Declared] = field(default_factory=dict)

    def admits(self, found: list[Declared]) -> bool:
        return all(_is_same(self.objects.get(each.identity, each), each) for each in found)

    def nearness(self, path: str) -> int:
        return max(
            (len(os.path.commonpath((path, own)).rstrip("/")) for own in self.paths), default=0
        )


def _is_same(one: Declared, other: Declared) -> bool:
    return one is other or (one.origin == other.origin and one.altered == other.altered)


def overlays(units: Iterable[Unit]) -> list[list[Declared]]:
    """Each has an object once. A unit that competes with no other goes with the nearest."""
    whole = [part for unit in units for part in _without_repeats(*unit)]
    first: dict[Identity, Declared] = {}
    disputed = {
        each.identity
        for _, found in whole
        for each in found
        if not _is_same(first.setdefault(each.identity, each), each)
    }
    made: list[_Overlay] = []
    others = []
    for path, found in whole:
        if disputed.isdisjoint(each.identity for each in found):
            others.append((path, found))
            continue
        fitting = [overlay for overlay in made if overlay.admits(found)]
        if not fitting:
            made.append(_Overlay())
        chosen = max(fitting or made[-1:], key=lambda overlay: overlay.nearness(path))
        chosen.paths.append(path)
        chosen.objects |= {each.identity: each for each in found}
    made = made or [_Overlay()]
    for path, found in others:
        nearness = [overlay.nearness(path) for overlay in made]
        for overlay, near in zip(made, nearness, strict=True):
            if near == max(nearness):
                overlay.objects |= {each.identity: each for each in found}
    return [list(overlay.objects.values()) for overlay in made]


def _without_repeats(path: str, found: list[Declared]) -> Iterator[Unit]:
    """One stream may hold several rendered overlays."""
    while found:
        kept: dict[Identity, Declared] = {}
        found = [e for e in found if not _is_same(kept.setdefault(e.identity, e), e)]
        yield path, list(kept.values())


def with_open_replicas(objects: list[Declared], everything: Iterable[Any]) -> list[Declared]:
    """An autoscaler may run any number, and a manifest that leaves them out usually has one."""
    scaled = {
        text_at(e, "spec", "scaleTargetRef", "name") for e in everything if e["kind"] in _SCALERS
    }

    def opened(each: Declared) -> Declared:
        spec = dig(each.altered, "spec")
        if each.kind not in _SCALED or not isinstance(spec, dict):
            return each
        if "replicas" in spec and each.identity[3] not in scaled:
            return each
        return Declared(
            each.origin, each.written, each.altered | {"spec": spec | {"replicas": _MANY_REPLICAS}}
        )

    return list(map(opened, objects))
