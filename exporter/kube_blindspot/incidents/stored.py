"""A finding as the state file holds it. Keys may be added, and never renamed."""

import msgspec

from kube_blindspot.cluster.records import Part, Timestamp
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.engine.report import Reported
from kube_blindspot.incidents.state_file import DamagedError
from kube_blindspot.model.advice import Step
from kube_blindspot.model.results import Cause, Finding, FindingType, Severity

_MOST_CAUSES = 10


class StoredCause(Part, frozen=True):
    cause: str
    culprit: str
    message: str
    steps: tuple[tuple[str, str], ...] = ()
    """The text and the command of each."""


class StoredFinding(Part, frozen=True):
    check: str
    finding: str
    api_version: str
    kind: str
    namespace: str
    name: str
    severity: Severity
    summary: str
    causes: tuple[StoredCause, ...]
    detail: str = ""
    since: Timestamp | None = None
    owner: str = ""

    @property
    def object(self) -> ObjectRef:
        return ObjectRef(self.api_version, self.kind, self.namespace, self.name)

    @property
    def subject(self) -> str:
        return f"{self.object.title} ({self.detail})" if self.detail else self.object.title

    def restored(self, declared: FindingType) -> Finding | None:
        """None if this release no longer knows its causes."""
        causes = tuple(
            Cause(each.cause, each.culprit, each.message, *(Step(*step) for step in each.steps))
            for each in self.causes
            if each.cause in declared.causes
        )
        if not causes:
            return None
        return Finding(
            declared, self.object, self.summary, causes, self.since, self.detail, owner=self.owner
        )


def encode(reported: Reported) -> str:
    finding, ref = reported.finding, reported.finding.object
    causes = (
        StoredCause(c.cause, c.culprit, c.message, tuple((s.text, str(s.command)) for s in c.steps))
        for c in finding.causes[:_MOST_CAUSES]
    )
    stored = StoredFinding(
        reported.check,
        finding.type.name,
        ref.api_version,
        ref.kind,
        ref.namespace,
        ref.name,
        reported.severity,
        finding.summary,
        tuple(causes),
        finding.detail,
        finding.since,
        finding.owner,
    )
    return msgspec.json.encode(stored).decode()


def decode(text: str) -> StoredFinding:
    try:
        return msgspec.json.decode(text, type=StoredFinding)
    except msgspec.DecodeError as error:
        raise DamagedError(f"a finding cannot be read: {error}") from None
