# KubeMod limits StatefulSets to three replicas, and kubectl scale has set five. A second rule, on
# a kind "StatefulSet/Scale", does nothing; a third, on ReplicaSets, has a Deployment retrying.
apiVersion: api.kubemod.io/v1beta1
kind: ModRule
metadata: {name: max-statefulset-replicas, namespace: shop}
spec:
  type: Reject
  match:
    - {select: $.kind, matchValue: StatefulSet}
    - {select: $.spec.replicas > 3}
---
apiVersion: api.kubemod.io/v1beta1
kind: ModRule
metadata: {name: max-statefulset-scale, namespace: shop}
spec:
  type: Reject
  match:
    - {select: $.kind, matchValue: StatefulSet/Scale}
    - {select: $.spec.replicas > 3}
---
apiVersion: api.kubemod.io/v1beta1
kind: ModRule
metadata: {name: max-replicaset-replicas, namespace: shop}
spec:
  type: Reject
  match:
    - {select: $.kind, matchValue: ReplicaSet}
    - {select: $.spec.replicas > 3}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-db
  namespace: shop
  managedFields:
    - manager: kubectl
      operation: Update
      apiVersion: apps/v1
      subresource: scale
      fieldsType: FieldsV1
      fieldsV1: {"f:spec": {"f:replicas": {}}}
spec:
  replicas: 5
  selector: {matchLabels: {app: orders-db}}
  template:
    metadata: {labels: {app: orders-db}}
    spec: {containers: [{name: main, image: example.org/orders-db:1}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront, namespace: shop}
spec:
  replicas: 6
  selector: {matchLabels: {app: storefront}}
  template:
    metadata: {labels: {app: storefront}}
    spec: {containers: [{name: main, image: example.org/storefront:1}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: storefront-7c9d5b6f4
  namespace: shop
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: storefront, uid: storefront, controller: true}
spec:
  replicas: 3
  selector: {matchLabels: {app: storefront}}
  template:
    metadata: {labels: {app: storefront}}
    spec: {containers: [{name: main, image: example.org/storefront:1}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: kubemod-mutating-webhook-configuration
  labels: {kustomize.toolkit.fluxcd.io/name: kubemod, kustomize.toolkit.fluxcd.io/namespace: flux-system}
webhooks:
  - name: dragnet.kubemod.io
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {namespace: kubemod-system, name: kubemod-webhook-service}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSFlNSUdMb0FNQ0FRSUNBUUV3QlFZREsyVndNQlV4RXpBUkJnTlZCQU1NQ210MVltVnRiMlF0WTJFd0lCY04KTWpBd01UQXhNREF3TURBd1doZ1BNakV5TURBeE1ERXdNREF3TURCYU1CVXhFekFSQmdOVkJBTU1DbXQxWW1WdApiMlF0WTJFd0tqQUZCZ01yWlhBRElRQ0ZENHg3Q2xISE5IQWFUc2dvLzNSUUhWTnYzZTR3V0NNNEFzTWZtMVN6CjN6QUZCZ01yWlhBRFFRQUZLckhkVmcyOUJxejJyM0ZHUlovV3lGaU5Fd0NtV011QkhRSEpoZ3JSVVN3Wmd0aDAKaHNvbDUzeTRzcEdvR0ZYazRUbTRyTzRXbGF3cnl4RW1ycUFQCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
    rules:
      - apiGroups: ["*"]
        apiVersions: ["*"]
        operations: [CREATE, UPDATE, DELETE]
        resources: [deployments, replicasets, statefulsets, pods]
---
apiVersion: v1
kind: Service
metadata: {name: kubemod-webhook-service, namespace: kubemod-system}
spec:
  selector: {app.kubernetes.io/name: kubemod}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: kubemod-webhook-service-x7k2p
  namespace: kubemod-system
  labels: {kubernetes.io/service-name: kubemod-webhook-service}
addressType: IPv4
ports: [{name: "", port: 9443}]
endpoints:
  - addresses: [10.244.2.14]
    conditions: {ready: true}
    targetRef: {kind: Pod, namespace: kubemod-system, name: kubemod-operator-5f7b8c6d9-q8w2n}
---
apiVersion: v1
kind: Pod
metadata:
  name: kubemod-operator-5f7b8c6d9-q8w2n
  namespace: kubemod-system
  creationTimestamp: "2026-06-20T08:00:00Z"
  labels: {app.kubernetes.io/name: kubemod}
spec:
  nodeName: worker-two
  containers: [{name: manager, image: kubemod/kubemod:v0.20.0}]
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
