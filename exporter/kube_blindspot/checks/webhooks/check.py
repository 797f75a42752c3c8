"""Declares the webhooks check, which judges one backend Service at a time."""

from collections.abc import Iterator

from kube_blindspot.checks.webhooks import findings
from kube_blindspot.checks.webhooks.backends import read_backend
from kube_blindspot.checks.webhooks.callers import backend_keys, callers_of, url_keys
from kube_blindspot.checks.webhooks.failed_calls import CLIENT_OBSERVERS
from kube_blindspot.checks.webhooks.fragility import judge_fragility
from kube_blindspot.checks.webhooks.history import RESTART_OBSERVERS
from kube_blindspot.checks.webhooks.kyverno import judge_heartbeat
from kube_blindspot.checks.webhooks.outages import (
    judge_declared_ports,
    judge_outages,
    judge_without_endpoints,
)
from kube_blindspot.checks.webhooks.restarts import judge_restarts
from kube_blindspot.checks.webhooks.selectors import SELECTOR_JUDGES
from kube_blindspot.cluster.records import Key
from kube_blindspot.cluster.view import Cluster
from kube_blindspot.kube.admission.failures import (
    FAILING_REPLICA_SETS,
    FAILURE_EVENTS,
    UNBOUND_PODS,
)
from kube_blindspot.kube.admission.webhooks import WEBHOOK_CONFIGURATIONS
from kube_blindspot.kube.crds import CRDS
from kube_blindspot.kube.leader_election.leases import LEASES
from kube_blindspot.kube.leader_election.observers import TERM_OBSERVERS
from kube_blindspot.kube.nodes import NAMESPACES, NODES
from kube_blindspot.kube.pods import PODS
from kube_blindspot.kube.services import SERVICES, SLICES
from kube_blindspot.model.check import Check, CounterRule, Judge, for_each
from kube_blindspot.model.results import Result, Unjudged
from kube_blindspot.systems.kyverno.installation import HEARTBEATS
from kube_blindspot.systems.kyverno.records import POLICIES


def judge_backend(cluster: Cluster, key: Key) -> Iterator[Result]:
    if not (callers := callers_of(cluster, key)):
        return
    backend = read_backend(cluster, key, callers)
    if backend.service and backend.service.spec.type == "ExternalName":
        advice = "an ExternalName Service has no endpoints to read"
        gap = Unjudged("external_name", str(backend.ref), advice)
        yield from (judge_without_endpoints(cluster, c, backend.ref, gap) for c in callers)
        return
    ready = min(backend.ready.get(caller.port, 0) for caller in callers)
    service_known = backend.service or cluster.table(SERVICES).lacks(key)
    if ready or (service_known and cluster.table(SLICES).complete):
        yield findings.READY_ENDPOINTS.sample(ready, *key)
    yield from judge_outages(cluster, backend)
    yield from judge_restarts(cluster, backend)
    yield from judge_fragility(cluster, backend)


def judge_urls(cluster: Cluster, key: Key) -> Iterator[Result]:
    for caller in callers_of(cluster, key):
        subject = f"{caller.owner}/{caller.webhook.name}" if caller.webhook else str(caller.owner)
        gap = Unjudged(
            "url_backend", subject, "it is called by URL, which has no endpoints to read"
        )
        yield judge_without_endpoints(cluster, caller, caller.owner, gap)


WEBHOOKS = Check(
    name="webhooks",
    finds="Admission webhooks that block writes, silently fail open, are never called or restart",
    in_first_release=True,
    finding_types=(
        findings.WEBHOOK_BLOCKING,
        findings.WEBHOOK_FAILING_OPEN,
        findings.WEBHOOK_NEVER_CALLED,
        findings.WEBHOOK_RESTARTING,
        findings.WEBHOOK_FRAGILE,
    ),
    judges=(
        Judge(backend_keys, judge_backend),
        Judge(url_keys, judge_urls),
        for_each(HEARTBEATS, judge_heartbeat),
        *SELECTOR_JUDGES,
    ),
    manifest_judges=(Judge(backend_keys, judge_declared_ports), *SELECTOR_JUDGES),
    subjects=WEBHOOK_CONFIGURATIONS,
    required=(SERVICES, SLICES, PODS),
    optional=(
        CRDS,
        NAMESPACES,
        NODES,
        LEASES,
        HEARTBEATS,
        UNBOUND_PODS,
        FAILING_REPLICA_SETS,
        FAILURE_EVENTS,
        *POLICIES.values(),
    ),
    observers=(*RESTART_OBSERVERS, *TERM_OBSERVERS, *CLIENT_OBSERVERS),
    metrics=(findings.READY_ENDPOINTS, findings.RESTARTS),
    counter_rules=(
        CounterRule(
            findings.WEBHOOK_RESTARTING,
            findings.RESTARTS,
            "backend",
            findings.WebhookSettings.limits,
        ),
    ),
    unjudged_reasons={
        "url_backend": "A webhook that is called by URL.",
        "external_name": "A webhook's Service of type ExternalName.",
        "ca_empty": "A configuration or CRD that calls a Service without a CA bundle.",
        "ca_unreadable": "A CA bundle with a certificate whose expiry cannot be read.",
        "self_gating_unknown": "A fail-closed webhook on pods that may or may not exempt its own.",
    },
    settings=findings.WebhookSettings,
)
