"""A single-replica, fail-closed admission controller with nine restarts in four hours."""

from datetime import UTC, datetime, timedelta

from kube_blindspot.durations import format_timestamp
from tests.support.builders.leases import lease, replica
from tests.support.builders.webhooks import client, configuration, endpoints, rule, service, webhook

NAMESPACE, NAME = "gatehouse", "gatehouse"
POD = f"{NAME}-5f7b9-w4n7z"


def controller(restarts):
    now = datetime.now(UTC)
    status = {"startTime": format_timestamp(now - timedelta(hours=4))}
    # No controller manager runs, so nothing minds that its ReplicaSet does not exist.
    return replica(POD, NAMESPACE, restarts=restarts, finished=now, status=status)


def renewal():
    """The same holder and the same `leaseTransitions`, however often it has restarted."""
    now = datetime.now(UTC)
    acquired = now.replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=1)
    return lease(NAME, POD, NAMESPACE, renewed=now, acquired=acquired, transitions=4)


def stage(plane, restarts=9):
    hook = webhook(
        "validate.gatehouse.example.org",
        clientConfig=client(NAME, NAMESPACE),
        rules=[rule("gates", group="gatehouse.example.org")],
    )
    plane.kube.apply(
        controller(restarts),
        renewal(),
        service(NAME, NAMESPACE),
        endpoints(POD, name=NAME, namespace=NAMESPACE),
        configuration(hook, name=NAME),
    )
    return {"webhook_restarting", "webhook_fragile"}
