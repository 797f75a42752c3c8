"""The steps of an incident in order: root first, and each once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kube_blindspot.engine.report import Reported
from kube_blindspot.model.advice import Step
from kube_blindspot.model.results import Cause, Finding, Stake


@dataclass(frozen=True)
class Planned:
    step: Step
    why: str
    """The message of its cause."""
    is_for_root: bool
    pattern: tuple[str, ...]
    """Equal for steps that differ only in their object."""


def plan(levels: Sequence[Sequence[Reported]]) -> tuple[Planned, ...]:
    is_alone = sum(map(len, levels)) == 1
    found: dict[tuple[str, str], Planned] = {}
    for depth, level in enumerate(levels):
        pairs = [(each.finding, cause) for each in level for cause in each.finding.causes]
        shared = Counter(
            (cause.cause, cause.culprit) for _, cause in pairs if not cause.is_in_own_spec
        )
        # What protects data, then what ends the most findings.
        pairs.sort(
            key=lambda p: (
                p[0].type.stake is not Stake.DATA,
                -max(shared[p[1].cause, p[1].culprit], 1),
            )
        )
        for finding, cause in pairs:
            for step in cause.steps:
                named = step if is_alone else _naming(finding, cause, step)
                pattern = finding.type.name, step.text.replace(finding.object.name, "")
                planned = Planned(named, cause.message, depth == 0, pattern)
                # Two findings may give one change in different words.
                found.setdefault(
                    ("", step.command) if step.change else (named.text, step.command), planned
                )
    return tuple(found.values())


def _naming(finding: Finding, cause: Cause, step: Step) -> Step:
    """Among the steps of other findings, "the rule" could be any."""
    is_vague = cause.is_in_own_spec or (cause.culprit == str(finding.object) and not step.command)
    return replace(step, text=f"{finding.subject}: {step.text}") if is_vague else step


def folded(steps: Iterable[Planned]) -> list[list[Planned]]:
    """Repeats stand behind their first."""
    groups: dict[tuple[str, ...], list[Planned]] = {}
    for each in steps:
        groups.setdefault(each.pattern, []).append(each)
    return list(groups.values())
