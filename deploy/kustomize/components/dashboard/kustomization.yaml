apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: kube-blindspot-dashboard
    namespace: monitoring
    files: [kube-blindspot.json]
    options:
      disableNameSuffixHash: true
      labels:
        app.kubernetes.io/name: kube-blindspot
        grafana_dashboard: "1"
      annotations:
        # Flux's post-build substitution would blank the variables in the dashboard's links.
        kustomize.toolkit.fluxcd.io/substitute: disabled
