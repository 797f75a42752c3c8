# now: 2026-07-03T12:00:00Z
# situation: A NetworkPolicy cuts the API server off from Kyverno 1.19, which keeps its fail-closed webhooks when its heartbeat stops. The heartbeat is three hours old, and every pod creation is refused.
# expect: webhook_blocking on Service/kyverno/kyverno-svc
# must-name: kyverno-health
apiVersion: v1
kind: Namespace
metadata:
  name: kyverno
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {kubernetes.io/metadata.name: kyverno}
status: {phase: Active}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: kyverno-admission-controller-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: kyverno
  labels: {app: kyverno-admission-controller, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: kyverno-admission-controller
      uid: 70f54098-02ac-5d01-93da-d927684562d3
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: kyverno-admission-controller-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kyverno
  labels: {app: kyverno-admission-controller, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: kyverno-admission-controller-6d9f7c8b54
      uid: 50d83c00-55ca-5bc1-a690-3e0fb4fb3b91
      controller: true
spec:
  nodeName: worker-1
  containers:
    - name: main
      image: reg.kyverno.io/kyverno/kyverno:v1.19.0
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      ports: [{name: webhook, containerPort: 9443}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: kyverno-admission-controller-6d9f7c8b54-x9m4t
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kyverno
  labels: {app: kyverno-admission-controller, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: kyverno-admission-controller-6d9f7c8b54
      uid: 50d83c00-55ca-5bc1-a690-3e0fb4fb3b91
      controller: true
spec:
  nodeName: worker-2
  containers:
    - name: main
      image: reg.kyverno.io/kyverno/kyverno:v1.19.0
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      ports: [{name: webhook, containerPort: 9443}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: Service
metadata: {name: kyverno-svc, creationTimestamp: '2026-06-30T12:00:00Z', namespace: kyverno}
spec:
  ports: [{name: https, port: 443, protocol: TCP, targetPort: 9443}]
  selector: {app: kyverno-admission-controller}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: kyverno-svc-x7k2p
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: kyverno
  labels: {kubernetes.io/service-name: kyverno-svc}
addressType: IPv4
ports: [{name: https, port: 9443, protocol: TCP}]
endpoints:
  - addresses: [192.0.2.10]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: kyverno
      name: kyverno-admission-controller-6d9f7c8b54-b7k2p
      uid: 24d77831-7805-510a-9d4c-25e1a51d31ff
  - addresses: [192.0.2.11]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: kyverno
      name: kyverno-admission-controller-6d9f7c8b54-x9m4t
      uid: ea9957a8-11ae-571a-9b97-5eaf94db4bef
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: require-owner, creationTimestamp: '2026-07-02T08:00:00Z'}
spec:
  rules:
    - name: owner
      match: {any: [{resources: {kinds: [Pod]}}]}
      validate: {message: Name an owner., pattern: {metadata: {labels: {owner: '?*'}}}}
  validationFailureAction: Enforce
status:
  conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-07-02T08:00:00Z'
      reason: Succeeded
      message: Ready
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kyverno-health
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: kyverno
  annotations: {kyverno.io/last-request-time: '2026-07-03T09:00:00Z'}
spec: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: kyverno-resource-validating-webhook-cfg, creationTimestamp: '2026-06-30T12:00:00Z'}
webhooks:
  - name: validate.kyverno.svc-fail
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {name: kyverno-svc, namespace: kyverno, port: 443}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMHFBREFnRUNBZ0VCTUFvR0NDcUdTTTQ5QkFNQ01CVXhFekFSQmdOVkJBTU1DbVY0WVcxd2JHVXQKWTJFd0hoY05Nall3TVRBeE1EQXdNREF3V2hjTk16WXdNVEF4TURBd01EQXdXakFWTVJNd0VRWURWUVFEREFwbAplR0Z0Y0d4bExXTmhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVuVzU1NE9IZURWMElnZ0tjCmttSG1taWg5Zmw1SDNqQ2hFdTBVenNHY2ZQSEhoKzlFV1UyS0htRHJsakE2M1F2NVdIUGdPc210Y0FZdU5vTDQKS29BQ0E2TVRNQkV3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBMjNhRQp6VDZtbWRhVWxCcjlrQk9LaVRPQm9JeWRGbytYWXhQWkJ1cjc4MElDSVFDRDFiWS9Ma1B6UTlKV29NeVNIZFhOClNJOS9mUDhzbzdZRnkyNHR4ZEFPZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    rules:
      - apiGroups: ['']
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [pods, pods/ephemeralcontainers]
        scope: '*'
    namespaceSelector:
      matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kyverno, kube-system]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: kyverno-resource-mutating-webhook-cfg, creationTimestamp: '2026-06-30T12:00:00Z'}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: kyverno-verify-mutating-webhook-cfg, creationTimestamp: '2026-06-30T12:00:00Z'}
webhooks:
  - name: monitor-webhooks.kyverno.svc
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: kyverno-svc, namespace: kyverno, port: 443}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMHFBREFnRUNBZ0VCTUFvR0NDcUdTTTQ5QkFNQ01CVXhFekFSQmdOVkJBTU1DbVY0WVcxd2JHVXQKWTJFd0hoY05Nall3TVRBeE1EQXdNREF3V2hjTk16WXdNVEF4TURBd01EQXdXakFWTVJNd0VRWURWUVFEREFwbAplR0Z0Y0d4bExXTmhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVuVzU1NE9IZURWMElnZ0tjCmttSG1taWg5Zmw1SDNqQ2hFdTBVenNHY2ZQSEhoKzlFV1UyS0htRHJsakE2M1F2NVdIUGdPc210Y0FZdU5vTDQKS29BQ0E2TVRNQkV3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBMjNhRQp6VDZtbWRhVWxCcjlrQk9LaVRPQm9JeWRGbytYWXhQWkJ1cjc4MElDSVFDRDFiWS9Ma1B6UTlKV29NeVNIZFhOClNJOS9mUDhzbzdZRnkyNHR4ZEFPZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    rules:
      - apiGroups: [coordination.k8s.io]
        apiVersions: ['*']
        operations: [UPDATE]
        resources: [leases]
        scope: '*'
    objectSelector: {matchLabels: {app.kubernetes.io/name: kyverno}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: only-monitoring, creationTimestamp: '2026-07-03T09:00:00Z', namespace: kyverno}
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]}]
