"""What to do about a cause: steps, each with its text, command and patch apart."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from kube_blindspot.cluster.refs import ObjectRef

PatchType = Literal["merge", "json"]


@dataclass(frozen=True, slots=True)
class Patch:
    object: ObjectRef
    type: PatchType
    body: str
    """JSON."""


@dataclass(frozen=True, slots=True, order=True)
class Step:
    text: str
    """Whole sentences. A command never goes in here."""
    command: str = ""
    patch: Patch | None = field(default=None, compare=False)
    """Only for a change that is safe as the cluster stands, and that ends its cause by itself."""

    def __str__(self) -> str:
        return f"{self.text.removesuffix('.')}: {self.command}" if self.command else self.text


def patch_step(text: str, ref: ObjectRef, body: Any, *, ends_cause: bool = True) -> Step:
    """A list is a JSON patch, and a map is a merge patch.

    Without `ends_cause`, someone must decide first or a controller must act afterwards, so the
    step has the command and no patch.
    """
    patch = Patch(
        ref, "json" if isinstance(body, list) else "merge", json.dumps(body, separators=(",", ":"))
    )
    command = ref.kubectl("patch", f"--type={patch.type}", "-p", patch.body)
    return Step(text, command, patch if ends_cause else None)


def step_lines(steps: Sequence[Step]) -> Iterator[str]:
    """For a terminal. A command has a line of its own, so that it can be copied whole."""
    for number, step in enumerate(steps, 1):
        mark = f"{number}. " if len(steps) > 1 else ""
        yield mark + step.text
        if step.command:
            yield " " * (len(mark) + 2) + step.command
