apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../rbac
  - deployment.yaml
  - service.yaml
# The name ends in a hash of the content, so a change of config rolls the pod.
configMapGenerator:
  - name: kube-blindspot
    namespace: monitoring
    files: [config.yaml]
    options:
      labels:
        app.kubernetes.io/name: kube-blindspot
