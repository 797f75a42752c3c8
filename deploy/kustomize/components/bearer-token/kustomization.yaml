# Needs the Secret kube-blindspot-token, with the key token. List it after the servicemonitor
# component.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: kube-blindspot}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --bearer-token-file=/etc/kube-blindspot/token/token
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: token, mountPath: /etc/kube-blindspot/token, readOnly: true}
      - op: add
        path: /spec/template/spec/volumes/-
        value:
          name: token
          secret:
            secretName: kube-blindspot-token
            items: [{key: token, path: token}]
  - target: {kind: ServiceMonitor, name: kube-blindspot}
    patch: |
      - op: add
        path: /spec/endpoints/0/authorization
        value:
          credentials: {name: kube-blindspot-token, key: token}
