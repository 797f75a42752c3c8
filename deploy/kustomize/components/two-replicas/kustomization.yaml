apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - poddisruptionbudget.yaml
patches:
  - target: {kind: Deployment, name: kube-blindspot}
    patch: |
      - {op: replace, path: /spec/replicas, value: 2}
      - op: add
        path: /spec/template/spec/topologySpreadConstraints
        value:
          - topologyKey: kubernetes.io/hostname
            maxSkew: 1
            whenUnsatisfiable: ScheduleAnyway
            labelSelector:
              matchLabels:
                app.kubernetes.io/name: kube-blindspot
