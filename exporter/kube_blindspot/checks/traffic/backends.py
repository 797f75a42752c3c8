"""A route's backend that is not there."""

from kube_blindspot.cluster.neighbours import closest_name
from kube_blindspot.cluster.records import Key, by_namespace
from kube_blindspot.cluster.refs import ObjectRef
from kube_blindspot.cluster.view import Cluster, derived
from kube_blindspot.kube.services import SERVICES
from kube_blindspot.model.advice import Step
from kube_blindspot.model.results import Cause
from kube_blindspot.text import some_of


@derived()
def _names(cluster: Cluster, namespace: str) -> list[str]:
    return sorted(each.name for each in cluster.table(SERVICES).where(by_namespace, namespace))


def missing_backend(
    cluster: Cluster, route: ObjectRef, key: Key, port: int | str, *, or_target: bool = False
) -> Cause | None:
    """With `or_target`, the port may be the Service's targetPort too."""
    services = cluster.table(SERVICES)
    service, ref = services.get(key), services.ref(key)
    if services.lacks(key):
        close = closest_name(key[1], _names(cluster, key[0]))
        guess = f" There is one named {close}." if close else ""
        message = f"There is no {ref}.{guess}"
    elif service is None or service.spec.type == "ExternalName" or not port:
        return None
    elif not any(
        port in (each.port, each.name, each.target_port if or_target else None)
        for each in service.spec.ports
    ):
        ports = some_of(f"{each.port} ({each.name or 'no name'})" for each in service.spec.ports)
        message = f"{ref} has no port {port}. Its ports are: {ports or 'none'}."
    else:
        return None
    fix = Step(
        "Correct the backend, or remove the rule if it is no longer needed.", route.kubectl("edit")
    )
    return Cause("backend_missing", str(ref), message, fix).at(route, "spec", "rules")
