"""What a rule should leave behind, as far as an observer can tell."""

from dataclasses import dataclass

from kube_blindspot.checks.kyverno.patches import Patch, Test, parse_patch
from kube_blindspot.cluster.kinds import API_KINDS
from kube_blindspot.cluster.projection import Path, is_private
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.expressions.jmespath import Template, is_literal, parse_template
from kube_blindspot.expressions.wildcards import has_wildcard
from kube_blindspot.model.results import UndecidedError
from kube_blindspot.systems.kyverno.kinds import KindSelector
from kube_blindspot.systems.kyverno.objects import Served, resolve
from kube_blindspot.systems.kyverno.records import Generate, MutateTarget, PolicyRule, Reference


@dataclass(frozen=True)
class Target:
    kind: Served
    namespace: Template
    name: Template
    subresource: str = ""
    selector: LabelSelector | None = None
    conditional: bool = False


@dataclass(frozen=True)
class Effect:
    targets: tuple[Target, ...]
    """Empty for an ordinary mutate rule, which patches its trigger."""
    patch: Patch | None = None
    """None for a generate rule: the test is that the target exists."""
    source: Target | None = None
    """What a generate rule clones."""

    @property
    def variables(self) -> tuple[Path, ...]:
        named = (*self.targets, self.source) if self.source else self.targets
        paths = [path for t in named for path in (*t.namespace.paths, *t.name.paths)]
        return tuple(dict.fromkeys([*paths, *(self.patch.variables if self.patch else ())]))

    @property
    def read_as_text(self) -> list[Path]:
        """Of `variables` and `fields`, those that a digest could not stand for."""
        named = (*self.targets, self.source) if self.source else self.targets
        paths = [path for t in named for path in (*t.namespace.paths, *t.name.paths)]
        for field in self.patch.fields if self.patch else ():
            is_condition = field.test is Test.CONDITION
            paths += [field.path] if is_condition else []
            if isinstance(field.value, Template) and (is_condition or len(field.value.parts) > 1):
                paths += field.value.paths
        return paths

    @property
    def fields(self) -> list[Path]:
        return [field.path for field in self.patch.fields] if self.patch else []


def generates(rule: PolicyRule) -> bool:
    return bool(rule.generate.kind or rule.generate.foreach or rule.generate.clone_list.kinds)


def parse_effect(
    cluster: Cluster, rule: PolicyRule, namespace: str, triggers: list[Served]
) -> Effect:
    """Raises UndecidedError. `namespace` is the policy's."""
    if generates(rule):
        effect = _generated(cluster, rule.generate)
    else:
        patch = parse_patch(rule.mutate)
        targets = tuple(_mutated(cluster, t, namespace, patch) for t in rule.mutate.targets)
        effect = Effect(targets, patch)
    patched = [target.kind for target in effect.targets] or triggers
    for kinds, paths in ((triggers, effect.variables), (patched, effect.fields)):
        if any(is_private(kind.api_kind, path) for kind in kinds for path in paths):
            raise UndecidedError("it involves Secret data or environment values")
    return effect


def _generated(cluster: Cluster, generate: Generate) -> Effect:
    if generate.foreach or generate.clone_list.kinds:
        raise UndecidedError("it uses foreach or cloneList")
    namespace, name = parse_template(generate.namespace), parse_template(generate.name)
    clone = parse_template(generate.clone.namespace), parse_template(generate.clone.name)
    kind = _kind(cluster, generate, generate.kind)
    source = Target(kind, *clone) if generate.clone.name else None
    return Effect((Target(kind, namespace, name),), source=source)


def _mutated(cluster: Cluster, target: MutateTarget, namespace: str, patch: Patch) -> Target:
    kind, _, subresource = target.kind.replace(".", "/").partition("/")
    writes_status = {f.path[0] == "status" for f in patch.fields if f.test is not Test.CONDITION}
    if subresource not in ("", "status") or writes_status - {subresource == "status"}:
        raise UndecidedError("it patches a field that its target's endpoint may not store")
    if target.selector and not is_literal(repr(target.selector)):
        raise UndecidedError("its target's selector has a variable")
    within, name = parse_template(namespace or target.namespace), parse_template(target.name)
    conditional = bool(target.context or target.preconditions)
    return Target(
        _kind(cluster, target, kind), within, name, subresource, target.selector, conditional
    )


def _kind(cluster: Cluster, target: Reference, name: str) -> Served:
    if not is_literal(target.api_version + name) or has_wildcard(name):
        raise UndecidedError("its target's kind is a variable or a wildcard")
    group, _, version = target.api_version.rpartition("/")
    found = resolve(cluster, KindSelector(group if version else "*", version or "*", name))
    if not found:
        written = f"{target.api_version} {name}".strip()
        raise UndecidedError(f"its targets' kind {written} is not served, or not in the files")
    if len(found) > 1:
        raise UndecidedError(f"several API groups have the kind {name}")
    if target.namespace and not cluster.table(API_KINDS).known:
        # An empty list in a file does not say whether its kind has namespaces.
        return found[0]._replace(namespaced=True)
    return found[0]
