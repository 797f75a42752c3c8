"""Reads the few shapes of CEL whose meaning for a Scale is certain."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.records import Part
from kube_blindspot.expressions.source_text import BOUND, Limit, names_field, plain_code, quotes

_KIND = r"(?:object\.kind|request\.kind\.kind)"
_WORD = r"""["']\w++["']"""
_WORDS = rf"\[{_WORD}(?:,{_WORD})*\]"
_ONLY_KINDS = re.compile(rf"{_KIND}(?:=={_WORD}|in{_WORDS})")
_OTHER_KINDS_PASS = re.compile(
    rf"(?:{_KIND}!={_WORD}|!\({_KIND}in{_WORDS}\)|{_WORDS}\.all\((\w++),{_KIND}!=\1\))\|\|"
)
_OPERATION = re.compile(
    rf"(\()?(?:has\(request\.operation\)&&)?request\.operation"
    rf"(?:(!=|==){_WORD}|in{_WORDS})(?(1)\))"
)
_FIELD = r"object\.spec(?:\.\w++)+"
_LIMIT = re.compile(rf"(!has\({_FIELD}\)\|\|)?(\()?{_FIELD}{BOUND}(?:&&{_FIELD}{BOUND})*(?(2)\))")
_VARIABLE = re.compile(r"\bvariables\.(\w++)")
_TELLS_REQUESTS_APART = re.compile(r"\.kind\b|[sS]ubResource\b")
_NOT_IN_A_SCALE = (("metadata", "labels"), ("metadata", "annotations"), ("spec", "template"))


class Expression(Part, frozen=True):
    name: str = ""
    expression: str = ""


@dataclass(frozen=True, slots=True)
class Test:
    """A validation, followed by the variables that it uses, or a match condition."""

    code: str
    kinds: frozenset[str] | None = None
    """It does nothing for any other kind."""
    limit: Limit | None = None
    skips_updates: bool = False

    def reads(self, field: Path) -> bool:
        return names_field(self.code, field, "object")

    def applies_to(self, kind: str) -> bool:
        return self.kinds is None or kind in self.kinds

    @property
    def tells_requests_apart(self) -> bool:
        """It looks at the sort of request in a way that we cannot follow."""
        return self.kinds is None and _TELLS_REQUESTS_APART.search(self.code) is not None

    @property
    def may_skip_scale(self) -> bool:
        expects_scale = quotes(self.code, "Scale") or quotes(self.code, "scale")
        return self.tells_requests_apart and not expects_scale

    @property
    def may_rule_out_scale(self) -> bool:
        """For a condition on which the whole rule depends."""
        return self.may_skip_scale or any(map(self.reads, _NOT_IN_A_SCALE))


def read_validations(
    validations: Iterable[Expression], variables: Iterable[Expression]
) -> tuple[Test, ...]:
    aliases: dict[str, str] = {}
    others: dict[str, str] = {}

    def inlined(source: str) -> str:
        return _VARIABLE.sub(lambda use: aliases.get(use[1], use[0]), plain_code(source, "//"))

    for variable in variables:
        code = inlined(variable.expression).strip()
        is_alias = len(code) < 100 and re.fullmatch(r"object(?:\.\w++)*", code)
        (aliases if is_alias else others)[variable.name] = code
    return tuple(_validation(inlined(each.expression), others) for each in validations)


def read_condition(condition: Expression) -> Test:
    code = plain_code(condition.expression, "//")
    dense = "".join(code.split())
    kinds = _words(dense) if _ONLY_KINDS.fullmatch(dense) else None
    return Test(code, kinds, skips_updates=_on_update(dense) is False)


def _on_update(dense: str) -> bool | None:
    """The value of a plain test of the operation. None for any other code."""
    found = _OPERATION.fullmatch(dense)
    return ("UPDATE" in _words(dense)) != (found[2] == "!=") if found else None


def _validation(code: str, variables: dict[str, str]) -> Test:
    rest, kinds = "".join(code.split()), None
    first = _VARIABLE.sub(lambda use: variables.get(use[1], ""), rest.partition("||")[0])
    skips_updates = "?" not in rest and _on_update("".join(first.split())) is True
    # A conditional binds less tightly than `||`, so it would swallow the test of the kind.
    if "?" not in rest and (prefix := _OTHER_KINDS_PASS.match(rest)):
        rest, kinds = rest[prefix.end() :], _words(prefix[0])
    limit = None
    if (found := _LIMIT.fullmatch(rest)) and len(set(re.findall(_FIELD, rest))) == 1:
        bounds = tuple((name, int(number)) for name, number in re.findall(BOUND, rest))
        limit = Limit(bounds, skips_absent=bool(found[1]))
    parts, used = [code], set[str]()
    for part in parts:
        names = sorted(set(_VARIABLE.findall(part)) - used)
        parts += [variables.get(name, "") for name in names]
        used.update(names)
    return Test("\n".join(parts), kinds, limit, skips_updates)


def _words(code: str) -> frozenset[str]:
    return frozenset(word[1:-1] for word in re.findall(_WORD, code))
