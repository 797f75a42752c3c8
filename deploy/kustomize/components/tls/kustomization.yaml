# Needs the Secret kube-blindspot-tls, with tls.crt, tls.key and ca.crt. List it after the
# servicemonitor component, and patch serverName if your namespace is not monitoring.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: kube-blindspot}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --tls-cert-file=/etc/kube-blindspot/tls/tls.crt
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --tls-key-file=/etc/kube-blindspot/tls/tls.key
      - op: replace
        path: /spec/template/spec/containers/0/livenessProbe/httpGet/scheme
        value: HTTPS
      - op: replace
        path: /spec/template/spec/containers/0/readinessProbe/httpGet/scheme
        value: HTTPS
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: tls, mountPath: /etc/kube-blindspot/tls, readOnly: true}
      - op: add
        path: /spec/template/spec/volumes/-
        value: {name: tls, secret: {secretName: kube-blindspot-tls}}
  - target: {kind: ServiceMonitor, name: kube-blindspot}
    patch: |
      - {op: replace, path: /spec/endpoints/0/scheme, value: https}
      - op: add
        path: /spec/endpoints/0/tlsConfig
        value:
          serverName: kube-blindspot.monitoring.svc
          ca:
            secret: {name: kube-blindspot-tls, key: ca.crt}
