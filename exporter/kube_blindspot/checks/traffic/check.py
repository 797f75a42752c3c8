"""The `traffic` check."""

from kube_blindspot.checks.traffic.findings import NOT_SERVED, WITHOUT_BACKENDS
from kube_blindspot.checks.traffic.http_routes import judge_route
from kube_blindspot.checks.traffic.ingresses import judge_ingress
from kube_blindspot.checks.traffic.services import judge_declared_service, judge_service
from kube_blindspot.kube.gateways import GATEWAY_CLASSES, GATEWAYS, HTTP_ROUTES, REFERENCE_GRANTS
from kube_blindspot.kube.ingresses import INGRESS_CLASSES, INGRESSES
from kube_blindspot.kube.nodes import NAMESPACES
from kube_blindspot.kube.services import SERVICES, SLICES
from kube_blindspot.kube.templates import POD_SOURCES, PODS_UNKNOWN
from kube_blindspot.model.check import Check, for_each

TRAFFIC = Check(
    name="traffic",
    finds="Services that lead to no pod, and Ingresses and HTTPRoutes that nothing serves",
    finding_types=(WITHOUT_BACKENDS, NOT_SERVED),
    judges=(
        for_each(SERVICES, judge_service),
        for_each(INGRESSES, judge_ingress),
        for_each(HTTP_ROUTES, judge_route),
    ),
    manifest_judges=(
        for_each(SERVICES, judge_declared_service),
        for_each(INGRESSES, judge_ingress),
        for_each(HTTP_ROUTES, judge_route),
    ),
    subjects=(SERVICES, INGRESSES, HTTP_ROUTES),
    optional=(
        *POD_SOURCES,
        *(SLICES, NAMESPACES, INGRESS_CLASSES, GATEWAYS, GATEWAY_CLASSES, REFERENCE_GRANTS),
    ),
    unjudged_reasons=PODS_UNKNOWN,
)
