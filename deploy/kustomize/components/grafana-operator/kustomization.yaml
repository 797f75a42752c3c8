# Instead of the dashboard component. Patch spec.instanceSelector to select your Grafana.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
  - ../dashboard
resources:
  - grafanadashboard.yaml
patches:
  - target: {kind: ConfigMap, name: kube-blindspot-dashboard}
    patch: |
      - {op: remove, path: /metadata/labels/grafana_dashboard}
