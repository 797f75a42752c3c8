"""The `autoscaling` config section."""

from fnmatch import fnmatchcase
from typing import Annotated

import msgspec

from kube_blindspot.kube.nodes import Node
from kube_blindspot.model.settings import Section

Size = Annotated[int, msgspec.Meta(ge=0)]


class PoolSettings(Section, frozen=True):
    """Declares which nodes form a pool. A node must match every test that is given."""

    name: str
    """The autoscaler's name for the group, if it has one: its sizes then apply."""
    node_labels: dict[str, str] = {}
    node_names: tuple[str, ...] = ()
    min_size: Size | None = None
    max_size: Size | None = None

    def __post_init__(self) -> None:
        if not self.node_labels and not self.node_names:
            raise ValueError("a pool needs nodeLabels or nodeNames")
        if self.max_size is not None and (self.min_size or 0) > self.max_size:
            raise ValueError("minSize is above maxSize")

    def holds(self, node: Node) -> bool:
        return self.node_labels.items() <= node.metadata.labels.items() and (
            not self.node_names or any(fnmatchcase(node.name, name) for name in self.node_names)
        )


class AutoscalingSettings(Section, frozen=True):
    pools: tuple[PoolSettings, ...] = ()
    status_config_map: str = ""
    """Its name, where that is neither the default nor in the autoscaler's flags."""
