apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kube-blindspot
  namespace: monitoring
  labels:
    app.kubernetes.io/name: kube-blindspot
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: kube-blindspot
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - {port: 9853, protocol: TCP}
  egress:
    # The API server. `kubectl get endpointslices -n default kubernetes` shows the port of yours.
    - ports:
        - {port: 443, protocol: TCP}
        - {port: 6443, protocol: TCP}
        - {port: 8443, protocol: TCP}
    # DNS
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
