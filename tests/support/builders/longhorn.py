"""Longhorn's objects."""

from tests.support.builders.kube import ago, crd, manifest, merged

API = "longhorn.io/v1beta2"
NAMESPACE = "longhorn-system"
NODE_CRD = crd("longhorn.io", "Node", "nodes", "v1beta2")
CRDS = [NODE_CRD] + [
    crd("longhorn.io", kind, f"{kind.lower()}s", "v1beta2")
    for kind in ("Replica", "Shard", "Volume", "Setting")
]


def longhorn_node(name, **changes):
    spec = {"allowScheduling": True, "disks": {"default": {"allowScheduling": True}}}
    return manifest(API, "Node", name, NAMESPACE, **merged({"spec": spec}, changes))


def replica(volume, node, **spec):
    base = {"volumeName": volume, "nodeID": node, "active": True, "healthyAt": ago(hours=20)}
    return manifest(API, "Replica", f"{volume}-r-{node}", NAMESPACE, spec=base | spec)


def volume(name, **spec):
    return manifest(API, "Volume", name, NAMESPACE, spec=spec)


def setting(name, value):
    return manifest(API, "Setting", name, NAMESPACE, value=value)


def shard(volume, node, state="normal"):
    spec, status = {"shardGroupName": volume, "nodeID": node}, {"state": state}
    return manifest(API, "Shard", f"{volume}-{node}", NAMESPACE, spec=spec, status=status)
