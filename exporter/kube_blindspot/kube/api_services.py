"""APIServices: the API groups that the API server passes on to a Service."""

from kube_blindspot.cluster.records import ExplainedCondition, Part, Record
from kube_blindspot.cluster.resources import Resource


class _Service(Part, frozen=True):
    namespace: str = ""
    name: str = ""


class _Spec(Part, frozen=True):
    group: str = ""
    service: _Service | None = None


class _Status(Part, frozen=True):
    conditions: tuple[ExplainedCondition, ...] = ()


class ApiService(Record, frozen=True):
    spec: _Spec = _Spec()
    status: _Status = _Status()


API_SERVICES = Resource(
    "apiregistration.k8s.io", "APIService", "apiservices", ApiService, namespaced=False
)
