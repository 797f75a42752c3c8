# now: 2026-07-02T18:00:00Z
# situation: The configuration calls the pods' port, where the Service's is needed.
# expect: webhook_blocking:port_missing on Service/ops/hook
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: hook, creationTimestamp: '2026-06-30T18:00:00Z'}
webhooks:
  - name: check.example.org
    clientConfig: {service: {namespace: ops, name: hook, port: 9443}}
    rules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}]
    sideEffects: None
    admissionReviewVersions: [v1]
---
apiVersion: v1
kind: Service
metadata: {name: hook, namespace: ops, creationTimestamp: '2026-06-30T18:00:00Z'}
spec: {selector: {app: hook}, ports: [{name: https, port: 443, targetPort: 9443}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: hook-ipv4
  namespace: ops
  labels: {kubernetes.io/service-name: hook}
  creationTimestamp: '2026-06-30T18:00:00Z'
addressType: IPv4
ports: [{name: https, port: 9443}]
endpoints:
  - addresses: [10.42.0.1]
    conditions: {ready: true}
    targetRef: {kind: Pod, namespace: ops, name: hook-7d9f8-aaaaa}
  - addresses: [10.42.0.2]
    conditions: {ready: true}
    targetRef: {kind: Pod, namespace: ops, name: hook-7d9f8-bbbbb}
---
apiVersion: v1
kind: Pod
metadata:
  name: hook-7d9f8-aaaaa
  namespace: ops
  labels: {app: hook, pod-template-hash: 7d9f8}
  creationTimestamp: '2026-06-30T18:00:00Z'
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: hook-7d9f8, uid: hook-7d9f8, controller: true}
spec: {containers: [{name: main, image: i, resources: {requests: {cpu: 100m}, limits: {memory: 384Mi}}}]}
status: {phase: Running, startTime: '2026-06-30T18:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: hook-7d9f8-bbbbb
  namespace: ops
  labels: {app: hook, pod-template-hash: 7d9f8}
  creationTimestamp: '2026-06-30T18:00:00Z'
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: hook-7d9f8, uid: hook-7d9f8, controller: true}
spec: {containers: [{name: main, image: i, resources: {requests: {cpu: 100m}, limits: {memory: 384Mi}}}]}
status: {phase: Running, startTime: '2026-06-30T18:00:00Z'}
