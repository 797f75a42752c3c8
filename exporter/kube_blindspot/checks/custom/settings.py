"""One entry of `customChecks`."""

from typing import Annotated

import msgspec

from kube_blindspot.cluster.kinds import guess_plural
from kube_blindspot.model.results import Severity
from kube_blindspot.model.settings import Duration, Section

_Plural = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9-]*$")]


class KindName(Section, frozen=True):
    kind: str
    """`*` stands for every kind of the group."""
    group: str = ""
    plural: _Plural = ""
    """For a role that is made without a cluster to ask, where kubectl would guess wrong."""

    def __post_init__(self) -> None:
        if "/" in self.group or "*" in self.group or self.group in ("v1", "core"):
            raise ValueError('group is an API group without a version, or "" for the core group')
        if self.kind == "*" and "." not in self.group:
            raise ValueError('the kind "*" needs the group of custom resources')
        if self.kind != "*" and not (self.kind.isalnum() and self.kind[0].isupper()):
            raise ValueError("kind is written as in a manifest, such as Deployment")

    @property
    def resources(self) -> str:
        """As a role names it."""
        return self.plural or ("*" if self.kind == "*" else guess_plural(self.kind))

    def __str__(self) -> str:
        return f"{self.kind}.{self.group}".rstrip(".")


class CustomCheck(Section, frozen=True):
    example: str = ""
    """Gives the other keys their defaults."""
    name: str = ""
    resource: KindName | None = None
    related: dict[str, KindName] = {}
    when: str = ""
    deadline: str = ""
    message: str = ""
    message_expression: str = ""
    fix: str = ""
    severity: Severity | None = None
    hold: Duration | None = None


class CustomCheckError(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key
        """Where in the config file."""
