"""The CRDs of what an ordinary cluster has around its applications."""

from tests.support.builders.kube import crd

MONITORING, GATEWAY = "monitoring.coreos.com", "gateway.networking.k8s.io"
SOURCE, CERT_MANAGER = "source.toolkit.fluxcd.io", "cert-manager.io"
CRDS = (
    crd(MONITORING, "Prometheus", "prometheuses", "v1"),
    crd(MONITORING, "ServiceMonitor", "servicemonitors", "v1"),
    crd(MONITORING, "PrometheusRule", "prometheusrules", "v1"),
    crd(GATEWAY, "GatewayClass", "gatewayclasses", "v1", namespaced=False),
    crd(GATEWAY, "Gateway", "gateways", "v1"),
    crd(GATEWAY, "HTTPRoute", "httproutes", "v1"),
    crd(SOURCE, "GitRepository", "gitrepositories", "v1"),
    crd("kustomize.toolkit.fluxcd.io", "Kustomization", "kustomizations", "v1"),
    crd("helm.toolkit.fluxcd.io", "HelmRelease", "helmreleases", "v2"),
    crd(CERT_MANAGER, "Certificate", "certificates", "v1"),
    crd(CERT_MANAGER, "Issuer", "issuers", "v1"),
    crd(CERT_MANAGER, "ClusterIssuer", "clusterissuers", "v1", namespaced=False),
    crd("policies.kyverno.io", "MutatingPolicy", "mutatingpolicies", "v1", namespaced=False),
    crd("policies.kyverno.io", "ValidatingPolicy", "validatingpolicies", "v1", namespaced=False),
)
