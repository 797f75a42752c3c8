"""What the code of a ConstraintTemplate says about a request, as far as its text proves it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.records import Part
from kube_blindspot.expressions.cel import Expression, Test, read_condition, read_validations
from kube_blindspot.expressions.rego import Input, Module, Rule, Truth, parse_module
from kube_blindspot.expressions.source_text import names_field, quotes
from kube_blindspot.systems.gatekeeper.records import Target

Numbers = tuple[tuple[str, int], ...]
"""A constraint's parameters that are numbers, by their dotted path."""

_OBJECT = "input.review.object"
_NOT_IN_A_SCALE = (
    "spec.",
    "metadata.labels.",
    "metadata.annotations.",
    "metadata.ownerReferences.",
)


@dataclass(frozen=True, slots=True)
class Review:
    operation: str
    group: str
    kind: str
    subresource: str
    field: Path
    count: int | None
    """The value of the field, if the question is about one."""

    @property
    def is_scale(self) -> bool:
        return self.subresource == "scale"

    def as_input(self, parameters: Numbers) -> Input:
        values: dict[str, str | int] = {
            "input.review.operation": self.operation,
            "input.review.kind.group": self.group,
            "input.review.kind.kind": self.kind,
            f"{_OBJECT}.kind": self.kind,
            **{f"input.parameters.{path}": number for path, number in parameters},
        }
        closed = ["input.review.subResource.", "input.review.requestSubResource."]
        if self.subresource:
            values |= dict.fromkeys((path[:-1] for path in closed), self.subresource)
        path = ".".join((_OBJECT, *self.field))
        if self.count is not None and (self.count or not self.is_scale):
            values[path] = self.count
        if self.is_scale:
            closed += [f"{_OBJECT}.{prefix}" for prefix in _NOT_IN_A_SCALE]
        present = (f"{_OBJECT}.spec", *([path] if self.count is None else []))
        return Input(values, tuple(closed), present if self.is_scale else ())


class _CelSource(Part, frozen=True):
    failure_policy: str = "Fail"
    match_conditions: tuple[Expression, ...] = ()
    variables: tuple[Expression, ...] = ()
    validations: tuple[Expression, ...] = ()


class _RegoSource(Part, frozen=True):
    rego: str = ""
    libs: tuple[str, ...] = ()


@dataclass(frozen=True)
class TemplateCode:
    """Of a template with both languages, Gatekeeper runs the CEL."""

    target: Target

    def _source(self, engine: str, shape: type[Any]) -> Any:
        found = next((each.source for each in self.target.code if each.engine == engine), None)
        try:
            return None if found is None else msgspec.convert(found, shape)
        except msgspec.ValidationError:
            return None

    @cached_property
    def _cel(self) -> _CelSource | None:
        source: _CelSource | None = self._source("K8sNativeValidation", _CelSource)
        return source

    @cached_property
    def _module(self) -> Module:
        source = self._source("Rego", _RegoSource) or self.target
        return parse_module((source.rego, *source.libs))

    @cached_property
    def _violations(self) -> list[tuple[Rule, str]]:
        return [(rule, self._module.reach(rule.text)) for rule in self._module.named("violation")]

    @cached_property
    def text(self) -> str:
        if self._cel:
            return "\n".join(test.code for part in _read_cel(self._cel, ()) for test in part)
        return "\n".join(text for _, text in self._violations)

    def reads(self, field: Path) -> bool:
        return names_field(self.text, field)

    def names(self, kind: str) -> bool:
        return quotes(self.text, kind)

    def refuses(self, review: Review, parameters: Numbers, *, any_rule: bool = False) -> Truth:
        """By the rules that read the review's field, or else by `any_rule`."""
        if not {"*", review.operation} & set(self.target.operations or "*"):
            return Truth.FALSE
        if self._cel:
            return _cel_refuses(self._cel, review, parameters, any_rule)
        given = review.as_input(parameters)
        rules = [r for r, text in self._violations if any_rule or names_field(text, review.field)]
        return max((self._module.holds(rule, given) for rule in rules), default=Truth.FALSE)


def numbers_of(parameters: Any, prefix: str = "") -> Iterator[tuple[str, int]]:
    for key, value in parameters.items() if isinstance(parameters, Mapping) else ():
        if isinstance(value, int):
            yield prefix + key, value
        yield from numbers_of(value, f"{prefix}{key}.")


@lru_cache(maxsize=256)
def _read_cel(source: _CelSource, parameters: Numbers) -> tuple[tuple[Test, ...], tuple[Test, ...]]:
    """The match conditions and the validations, with Gatekeeper's own variables filled in."""
    known = {f"variables.params.{path}": str(number) for path, number in parameters}

    def filled(each: Expression) -> Expression:
        code = re.sub(r"variables\.params[\w.]+", lambda p: known.get(p[0], p[0]), each.expression)
        return Expression(each.name, code.replace("variables.anyObject", "object"))

    conditions = tuple(read_condition(filled(each)) for each in source.match_conditions)
    return conditions, read_validations(
        map(filled, source.validations), map(filled, source.variables)
    )


def _cel_refuses(source: _CelSource, review: Review, parameters: Numbers, any_rule: bool) -> Truth:
    def runs(test: Test) -> bool:
        skipped = test.skips_updates and review.operation == "UPDATE"
        return test.applies_to(review.kind) and not skipped

    def refuses(test: Test) -> Truth:
        if test.limit is None or review.count is None or not test.reads(review.field):
            return Truth.UNKNOWN if test.tells_requests_apart else Truth.DEPENDS
        if review.is_scale and not review.count:
            # Reading the absent field is an error, which only `Fail` turns into a refusal.
            return Truth.of(test.limit.refuses_scale(0) and source.failure_policy == "Fail")
        return Truth.of(test.limit.refuses(review.count))

    conditions, tests = _read_cel(source, parameters)
    if not all(map(runs, conditions)):
        return Truth.FALSE
    chosen = (test for test in tests if any_rule or names_field(test.code, review.field))
    truth = max(map(refuses, filter(runs, chosen)), default=Truth.FALSE)
    doubtful = (
        c.may_rule_out_scale if review.is_scale else c.tells_requests_apart for c in conditions
    )
    return min(truth, Truth.UNKNOWN) if any(doubtful) else truth
