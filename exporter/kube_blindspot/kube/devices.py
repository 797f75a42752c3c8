"""ResourceSlices: the devices that a node offers for dynamic allocation."""

from kube_blindspot.cluster.records import Part, Record
from kube_blindspot.cluster.resources import Resource


class _SliceSpec(Part, frozen=True):
    node_name: str = ""


class ResourceSlice(Record, frozen=True):
    spec: _SliceSpec = _SliceSpec()


def slices_by_node(resource_slice: ResourceSlice) -> tuple[str]:
    return (resource_slice.spec.node_name,)


RESOURCE_SLICES = Resource(
    "resource.k8s.io", "ResourceSlice", "resourceslices", ResourceSlice, namespaced=False
)
