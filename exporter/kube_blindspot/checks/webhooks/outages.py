"""Why the API server cannot call a backend, and which requests that refuses or lets through."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from kube_blindspot.checks.webhooks.backends import Backend
from kube_blindspot.checks.webhooks.bundles import Flaw, Validity, read_bundle
from kube_blindspot.checks.webhooks.callers import Caller, describe
from kube_blindspot.checks.webhooks.findings import WEBHOOK_BLOCKING, WEBHOOK_FAILING_OPEN
from kube_blindspot.checks.webhooks.fragility import gates_itself
from kube_blindspot.cluster.records import find_condition
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.durations import format_timestamp, usable
from kube_blindspot.kube.pods import PODS
from kube_blindspot.kube.services import SERVICES, SLICES
from kube_blindspot.model.facts import BackendRestarting
from kube_blindspot.model.results import Cause, Finding, Result, Unjudged
from kube_blindspot.text import some_of

_EFFECTS = (
    (WEBHOOK_BLOCKING, True, "are refused"),
    (WEBHOOK_FAILING_OPEN, False, "pass unchecked"),
)
_UNREAD_BUNDLES = {
    Flaw.EMPTY: (
        "ca_empty",
        "its caBundle is empty, which works only if the API server's own roots trust the "
        "webhook's certificate: see whether the CA injector has run",
    ),
    Flaw.UNREADABLE: ("ca_unreadable", "a certificate in its caBundle has an unusual encoding"),
}


@dataclass(frozen=True, slots=True)
class _Fault:
    caller: Caller
    cause: Cause
    since: datetime | None = None


def judge_outages(cluster: Cluster, backend: Backend) -> Iterator[Result]:
    every: list[_Fault] = []
    self_gating = next((c for c in backend.callers if gates_itself(cluster, backend, c)), None)
    for caller in backend.callers:
        bundle = read_bundle(caller.client.ca_bundle)
        route = _route_fault(cluster, backend, caller, self_gating)
        every += filter(None, (route, _bundle_fault(cluster, caller, bundle)))
        if isinstance(bundle, Flaw) and bundle in _UNREAD_BUNDLES:
            reason, advice = _UNREAD_BUNDLES[bundle]
            yield Unjudged(reason, str(caller.owner), advice)
    for finding_type, closed, effect in _EFFECTS:
        if own := [fault for fault in every if fault.caller.fails_closed is closed]:
            unready = any(fault.cause.cause == "no_ready_endpoints" for fault in own)
            yield Finding(
                finding_type,
                backend.ref,
                f"The API server cannot call {backend.name}, so requests {effect}: "
                f"{describe([fault.caller for fault in own])}.",
                tuple(sorted({fault.cause for fault in own})),
                since=min((fault.since for fault in own if fault.since), default=None),
                follows_from=frozenset({BackendRestarting(*backend.key)} if unready else ()),
            )


def _route_fault(
    cluster: Cluster, backend: Backend, caller: Caller, self_gating: Caller | None
) -> _Fault | None:
    ref, service, owner = backend.ref, backend.service, caller.owner
    if service is None:
        if not cluster.table(SERVICES).lacks(backend.key):
            return None
        fix = f"Reinstall the webhook. If it was removed for good, {_removal(caller)}"
        message = f"{owner} calls the Service {backend.name}, which does not exist."
        return _Fault(caller, Cause("service_missing", str(ref), message, fix))
    if caller.port not in backend.ready:
        offered = some_of(str(p.port) for p in service.spec.ports if p.protocol == "TCP") or "none"
        message = f"{owner} calls port {caller.port}, but the Service's TCP ports are: {offered}."
        fix = f"Call the Service's port, not its targetPort: {owner.kubectl('edit')}"
        return _Fault(caller, Cause("port_missing", str(owner), message, fix))
    if backend.ready[caller.port] or not cluster.table(SLICES).complete:
        return None
    return _Fault(
        caller, _no_endpoints(cluster, backend, caller.port, self_gating), _unready_since(backend)
    )


def _removal(caller: Caller) -> str:
    if caller.webhook is None:
        return f"migrate {caller.owner.name} to one version."
    if caller.shares_owner:
        return (
            f"remove the webhooks that call it, and keep the rest: {caller.owner.kubectl('edit')}"
        )
    return f"delete what it left behind: {caller.owner.kubectl('delete')}"


def _no_endpoints(
    cluster: Cluster, backend: Backend, port: int, self_gating: Caller | None
) -> Cause:
    message = f"The Service has no ready endpoint for port {port}. "
    if backend.pods:
        message += f"Its pods: {some_of(pod.name for pod in backend.pods)}."
        look = cluster.table(PODS).ref(backend.pods[0]).kubectl("describe")
        fix = f"See why they are not ready, or do not have the Service's targetPort: {look}"
    else:
        message += "It has no pods."
        fix = f"Scale its workload up, or fix its selector: {backend.ref.kubectl('describe')}"
    if self_gating:
        message += f" No new pod can start, because {self_gating.name} intercepts its own pods."
        fix = f"First exempt the namespace {backend.ref.namespace} in {self_gating.owner}. {fix}"
    return Cause("no_ready_endpoints", str(backend.ref), message, fix)


def _unready_since(backend: Backend) -> datetime | None:
    """When the last pod stopped being ready. Unknown if one says that it still is."""
    conditions = [find_condition(pod.status.conditions, "Ready") for pod in backend.pods]
    if any(condition and condition.status == "True" for condition in conditions):
        return None
    times = [condition.last_transition_time for condition in conditions if condition]
    # A pod has no Ready condition until it is scheduled.
    times += [p.metadata.creation_timestamp for p in backend.pods if p.status.phase == "Pending"]
    return max(filter(None, map(usable, times)), default=None)


def _bundle_fault(cluster: Cluster, caller: Caller, bundle: Validity | Flaw) -> _Fault | None:
    owner = str(caller.owner)
    fix = "Have whatever injects the bundle (cert-manager, the chart or the webhook) write it anew."
    if bundle is Flaw.INVALID:
        message = f"The caBundle in {owner} holds no PEM certificate, so every call fails."
        return _Fault(caller, Cause("ca_invalid", owner, message, fix))
    if isinstance(bundle, Validity) and cluster.passed(bundle.end):
        message = (
            f"Every certificate of the caBundle in {owner} has expired, the last at "
            f"{format_timestamp(bundle.end)}."
        )
        return _Fault(
            caller, Cause("ca_expired", owner, message, f"Renew the CA. {fix}"), bundle.end
        )
    return None
