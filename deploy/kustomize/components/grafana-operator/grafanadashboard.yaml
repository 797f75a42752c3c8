apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: kube-blindspot
  namespace: monitoring
  labels:
    app.kubernetes.io/name: kube-blindspot
spec:
  instanceSelector:
    matchLabels:
      dashboards: grafana
  allowCrossNamespaceImport: true
  configMapRef:
    name: kube-blindspot-dashboard
    key: kube-blindspot.json
