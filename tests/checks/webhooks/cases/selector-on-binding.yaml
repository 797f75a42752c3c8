# now: 2026-07-03T12:00:00Z
# situation: A webhook on pod bindings selects by a pod label. A Binding carries no labels, so the webhook is never called.
# expect: webhook_never_called:selector_cannot_match on MutatingWebhookConfiguration/batch-binder
# must-name: objectSelector
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: batch-binder, creationTimestamp: '2026-06-30T12:00:00Z'}
webhooks:
  - name: binding.batch.example.org
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {name: batch-webhook, namespace: batch, port: 443}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMHFBREFnRUNBZ0VCTUFvR0NDcUdTTTQ5QkFNQ01CVXhFekFSQmdOVkJBTU1DbVY0WVcxd2JHVXQKWTJFd0hoY05Nall3TVRBeE1EQXdNREF3V2hjTk16WXdNVEF4TURBd01EQXdXakFWTVJNd0VRWURWUVFEREFwbAplR0Z0Y0d4bExXTmhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVuVzU1NE9IZURWMElnZ0tjCmttSG1taWg5Zmw1SDNqQ2hFdTBVenNHY2ZQSEhoKzlFV1UyS0htRHJsakE2M1F2NVdIUGdPc210Y0FZdU5vTDQKS29BQ0E2TVRNQkV3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBMjNhRQp6VDZtbWRhVWxCcjlrQk9LaVRPQm9JeWRGbytYWXhQWkJ1cjc4MElDSVFDRDFiWS9Ma1B6UTlKV29NeVNIZFhOClNJOS9mUDhzbzdZRnkyNHR4ZEFPZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    rules:
      - {apiGroups: [''], apiVersions: ['*'], operations: [CREATE], resources: [pods/binding], scope: '*'}
    namespaceSelector:
      matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [batch, kube-system]}]
    objectSelector: {matchLabels: {app: batch-worker}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: batch
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {kubernetes.io/metadata.name: batch}
status: {phase: Active}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: batch-webhook-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: batch
  labels: {app: batch-webhook, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: batch-webhook
      uid: 363482ec-f219-5513-9771-07615a0c7d55
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: batch-webhook-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: batch
  labels: {app: batch-webhook, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: batch-webhook-6d9f7c8b54
      uid: a744ff09-842e-5627-8e5b-555dcf6e0138
      controller: true
spec:
  nodeName: worker-1
  containers:
    - name: main
      image: registry.example.org/app:1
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
  name: batch-webhook-6d9f7c8b54-x9m4t
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: batch
  labels: {app: batch-webhook, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: batch-webhook-6d9f7c8b54
      uid: a744ff09-842e-5627-8e5b-555dcf6e0138
      controller: true
spec:
  nodeName: worker-2
  containers:
    - name: main
      image: registry.example.org/app:1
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
metadata: {name: batch-webhook, creationTimestamp: '2026-06-30T12:00:00Z', namespace: batch}
spec: {ports: [{name: https, port: 443, protocol: TCP, targetPort: 9443}], selector: {app: batch-webhook}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: batch-webhook-x7k2p
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: batch
  labels: {kubernetes.io/service-name: batch-webhook}
addressType: IPv4
ports: [{name: https, port: 9443, protocol: TCP}]
endpoints:
  - addresses: [192.0.2.10]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: batch
      name: batch-webhook-6d9f7c8b54-b7k2p
      uid: 83c14d9e-ca67-51a3-bf8b-6ea67c9d4fa2
  - addresses: [192.0.2.11]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: batch
      name: batch-webhook-6d9f7c8b54-x9m4t
      uid: 8e42c14d-af6a-5152-b9c3-b6c31fb704fe
---
apiVersion: v1
kind: Namespace
metadata: {name: jobs, creationTimestamp: '2026-05-04T12:00:00Z', labels: {kubernetes.io/metadata.name: jobs}}
status: {phase: Active}
---
apiVersion: v1
kind: Pod
metadata:
  name: worker-0
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: jobs
  labels: {app: batch-worker}
spec:
  nodeName: worker-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfigurationList, items: []}
