"""What the policies of every engine have in common."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from kube_blindspot.checks.admission.subresources import Attempt, Subresource
from kube_blindspot.cluster.projection import Path
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.selectors import LabelSelector
from kube_blindspot.kube.admission.rules import NamespaceInfo
from kube_blindspot.model.results import Cause


@dataclass(frozen=True, slots=True)
class PolicyLiterals:
    """What a policy mentions, from which objects that it applies to are made up."""

    names: tuple[str, ...] = ()
    selectors: tuple[LabelSelector, ...] = ()
    namespaces: tuple[str, ...] = ()
    namespace_selectors: tuple[LabelSelector, ...] = ()
    numbers: tuple[int, ...] = ()


class EnforcingRule(Protocol):
    """One enforcing policy, or one rule of it. A method may raise `UndecidedError`."""

    @property
    def ref(self) -> ObjectRef: ...

    @property
    def namespace(self) -> str:
        """The only namespace that it applies to, or empty."""

    @property
    def literals(self) -> PolicyLiterals: ...

    def reads(self, field: Path) -> bool: ...

    def view(self, namespace: NamespaceInfo) -> Hashable:
        """Equal for namespaces that it treats alike."""

    def refused(self, attempt: Attempt, counts: Sequence[int]) -> Iterable[int | None]:
        """The counts that it refuses on the object itself; None for some that it cannot name."""

    def covers(self, attempt: Attempt) -> bool:
        """Whether it refuses the attempt through the subresource."""

    def sees_parent(self, subresource: Subresource) -> bool:
        """Whether it is given requests for the object itself, selectors aside."""

    def bypass_causes(self, attempt: Attempt, peers: Sequence["EnforcingRule"]) -> Iterable[Cause]:
        """Every reason why it does not cover an attempt that it refuses on the object itself."""
