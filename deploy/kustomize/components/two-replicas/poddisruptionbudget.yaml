apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kube-blindspot
  namespace: monitoring
  labels:
    app.kubernetes.io/name: kube-blindspot
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: kube-blindspot
