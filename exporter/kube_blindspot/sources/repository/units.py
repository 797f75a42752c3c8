"""What is applied together: a kustomization that no other lists, or else one file."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from kube_blindspot.sources.repository.declared import Declared, dig, listed, text_at
from kube_blindspot.sources.repository.kustomization import Kustomization, inline
from kube_blindspot.sources.repository.patches import Patch, is_partial
from kube_blindspot.sources.repository.reading import Repository, is_object
from kube_blindspot.sources.repository.substitution import Variables, substitute
from kube_blindspot.sources.repository.transformers import transformed

Unit = tuple[str, list[Declared]]
Test = Callable[[dict[str, Any]], bool]


class Units:
    def __init__(self, repository: Repository, is_wanted: Test, is_namespaced: Test) -> None:
        self._repository, self._is_wanted, self._is_namespaced = (
            repository,
            is_wanted,
            is_namespaced,
        )
        self._variables = Variables.of(repository.objects)
        self._patch_files = {p for k in repository.kustomizations.values() for p in k.patch_files}
        self._built: dict[str, list[Declared]] = {}

    def __iter__(self) -> Iterator[Unit]:
        repository = self._repository
        used = {
            p
            for k in repository.kustomizations.values()
            for p in k.paths("resources", "bases", "components")
        }
        roots = sorted(
            {*repository.kustomizations, *repository.documents} - used - self._patch_files
        )
        loose = list(self._patches_from_elsewhere(roots))
        # Folders that list each other have no root.
        unreached = (path for path in sorted(repository.kustomizations) if path not in self._built)
        for path in chain(roots, unreached):
            if found := self._patched(self._build(path), loose):
                yield path, found

    def _patches_from_elsewhere(self, roots: list[str]) -> Iterator[Patch]:
        """Those of Flux, and files that look like patches but that no kustomization lists."""
        for path in roots:
            for document in self._documents_of(path):
                if is_object(document) and self._is_wanted(document) and is_partial(document):
                    yield Patch.of(document)
        for document in self._repository.objects:
            for entry in (
                listed(document, "spec", "patches") if document["kind"] == "Kustomization" else ()
            ):
                yield from (
                    Patch.of(b, dig(entry, "target")) for b in inline(text_at(entry, "patch"))
                )

    def _documents_of(self, path: str) -> list[Any]:
        return [document for _, document in self._repository.documents.get(path, ())]

    def _build(self, path: str) -> list[Declared]:
        if path not in self._built:
            # Set first, so that folders which list each other come to an end.
            self._built[path] = []
            kustomization = self._repository.kustomizations.get(path)
            self._built[path] = (
                self._kustomize(kustomization, [], {path})
                if kustomization
                else list(self._of_file(path))
            )
        return self._built[path]

    def _of_file(self, path: str) -> Iterator[Declared]:
        for origin, document in self._repository.documents.get(path, ()):
            if is_object(document) and self._is_wanted(document) and not is_partial(document):
                written, altered = (
                    substitute(document, self._variables, other=b) for b in (False, True)
                )
                yield Declared(origin, written, altered)

    def _kustomize(
        self, kustomization: Kustomization, given: list[Declared], within: set[str]
    ) -> list[Declared]:
        found = [*given, *(each for path in kustomization.resources for each in self._build(path))]
        for path in kustomization.paths("components"):
            if path not in within and (component := self._repository.kustomizations.get(path)):
                found = self._kustomize(component, found, within | {path})
        found = self._patched(
            list(dict.fromkeys(found)), list(kustomization.patches(self._documents_of))
        )
        return transformed(found, kustomization.fields, self._is_namespaced)

    def _patched(self, objects: list[Declared], patches: list[Patch]) -> list[Declared]:
        result = []
        for each in objects:
            altered = each.altered
            for patch in patches:
                if altered and patch.is_for(each):
                    altered = patch.applied_to(altered)
            if altered is not each.altered:
                altered = (
                    substitute(altered, self._variables, other=True) if is_object(altered) else {}
                )
            result.append(each if altered is each.altered else replace(each, altered=altered))
        return result
