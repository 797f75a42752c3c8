apiVersion: v1
kind: ServiceAccount
metadata:
  name: kube-blindspot
  namespace: monitoring
  labels:
    app.kubernetes.io/name: kube-blindspot
automountServiceAccountToken: false
