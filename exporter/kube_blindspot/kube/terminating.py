"""Namespaces, claims and volumes that are being deleted. No others are kept."""

import re

from kube_blindspot.cluster.records import ExplainedCondition, OwnedMeta, Part, Record
from kube_blindspot.cluster.resources import RawObject, Resource

_MENTIONS_DELETION = re.compile(rb"deletionTimestamp").search


class _Meta(OwnedMeta, frozen=True):
    finalizers: tuple[str, ...] = ()


class _Claim(Part, frozen=True):
    namespace: str = ""
    name: str = ""


class _Spec(Part, frozen=True):
    finalizers: tuple[str, ...] = ()
    claim_ref: _Claim = _Claim()


class _Status(Part, frozen=True):
    phase: str = ""
    conditions: tuple[ExplainedCondition, ...] = ()


class Terminating(Record, frozen=True):
    metadata: _Meta
    spec: _Spec = _Spec()
    status: _Status = _Status()


def _skip_unrelated(raw: RawObject) -> RawObject | None:
    return raw if _MENTIONS_DELETION(memoryview(raw)) else None


def _if_deleting(record: Terminating) -> Terminating | None:
    return record if record.deleting else None


def _terminating(kind: str, *, namespaced: bool) -> Resource[Terminating]:
    return Resource(
        "",
        kind,
        f"{kind.lower()}s",
        Terminating,
        namespaced=namespaced,
        prepare=_skip_unrelated,
        slim=_if_deleting,
        stored_as="terminating",
    )


TERMINATING_NAMESPACES = _terminating("Namespace", namespaced=False)
TERMINATING_CLAIMS = _terminating("PersistentVolumeClaim", namespaced=True)
TERMINATING_VOLUMES = _terminating("PersistentVolume", namespaced=False)
