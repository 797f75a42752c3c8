"""PersistentVolumes that only some nodes can reach, and what is attached to a node."""

from kube_blindspot.cluster.records import Key, Part, Record
from kube_blindspot.cluster.resources import Resource
from kube_blindspot.kube.pods import NodeSelector


class _ClaimRef(Part, frozen=True):
    namespace: str = ""
    name: str = ""


class _VolumeAffinity(Part, frozen=True):
    required: NodeSelector | None = None


class _VolumeSpec(Part, frozen=True):
    claim_ref: _ClaimRef = _ClaimRef()
    node_affinity: _VolumeAffinity = _VolumeAffinity()


class _VolumeStatus(Part, frozen=True):
    phase: str = "Bound"


class PersistentVolume(Record, frozen=True):
    spec: _VolumeSpec = _VolumeSpec()
    status: _VolumeStatus = _VolumeStatus()


def _slim_volume(volume: PersistentVolume) -> PersistentVolume | None:
    return volume if volume.spec.node_affinity.required and volume.status.phase == "Bound" else None


def by_claim(volume: PersistentVolume) -> tuple[Key]:
    return ((volume.spec.claim_ref.namespace, volume.spec.claim_ref.name),)


PINNED_VOLUMES = Resource(
    "",
    "PersistentVolume",
    "persistentvolumes",
    PersistentVolume,
    namespaced=False,
    bare=True,
    slim=_slim_volume,
    stored_as="pinned",
)


class _AttachmentSpec(Part, frozen=True):
    node_name: str = ""


class VolumeAttachment(Record, frozen=True):
    spec: _AttachmentSpec = _AttachmentSpec()


def attachments_by_node(attachment: VolumeAttachment) -> tuple[str]:
    return (attachment.spec.node_name,)


VOLUME_ATTACHMENTS = Resource(
    "storage.k8s.io", "VolumeAttachment", "volumeattachments", VolumeAttachment, namespaced=False
)
