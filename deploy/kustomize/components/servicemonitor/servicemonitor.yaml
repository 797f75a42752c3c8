apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: kube-blindspot
  namespace: monitoring
  labels:
    app.kubernetes.io/name: kube-blindspot
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: kube-blindspot
  endpoints:
    - port: metrics
      # `namespace` is the affected object's. Without this, Prometheus puts the exporter's there.
      honorLabels: true
      scheme: http
      interval: 30s
