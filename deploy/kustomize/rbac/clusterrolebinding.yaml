apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kube-blindspot
  labels:
    app.kubernetes.io/name: kube-blindspot
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kube-blindspot
subjects:
  - kind: ServiceAccount
    name: kube-blindspot
    namespace: monitoring
