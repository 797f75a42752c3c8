# now: 2026-07-03T12:00:00Z
# situation: A fail-closed webhook's Service also selects the operator's pod, which does not serve that port. About half of all pod creations are refused.
# expect: webhook_blocking on Service/pipelines/proxy-webhook
# must-name: operator-7c5b8d9f66
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: pipeline-proxy, creationTimestamp: '2026-06-30T12:00:00Z'}
webhooks:
  - name: proxy.pipelines.example.org
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {name: proxy-webhook, namespace: pipelines, port: 443}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMHFBREFnRUNBZ0VCTUFvR0NDcUdTTTQ5QkFNQ01CVXhFekFSQmdOVkJBTU1DbVY0WVcxd2JHVXQKWTJFd0hoY05Nall3TVRBeE1EQXdNREF3V2hjTk16WXdNVEF4TURBd01EQXdXakFWTVJNd0VRWURWUVFEREFwbAplR0Z0Y0d4bExXTmhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVuVzU1NE9IZURWMElnZ0tjCmttSG1taWg5Zmw1SDNqQ2hFdTBVenNHY2ZQSEhoKzlFV1UyS0htRHJsakE2M1F2NVdIUGdPc210Y0FZdU5vTDQKS29BQ0E2TVRNQkV3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBMjNhRQp6VDZtbWRhVWxCcjlrQk9LaVRPQm9JeWRGbytYWXhQWkJ1cjc4MElDSVFDRDFiWS9Ma1B6UTlKV29NeVNIZFhOClNJOS9mUDhzbzdZRnkyNHR4ZEFPZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    rules: [{apiGroups: [''], apiVersions: ['*'], operations: [CREATE], resources: [pods], scope: '*'}]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [pipelines, kube-system]}
---
apiVersion: v1
kind: Namespace
metadata:
  name: pipelines
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {kubernetes.io/metadata.name: pipelines}
status: {phase: Active}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: proxy-webhook-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: pipelines
  labels: {name: operator, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: proxy-webhook
      uid: b21544d2-5821-59d5-a332-41cf2a208873
      controller: true
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: proxy-webhook
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: pipelines
  labels: {name: operator}
spec:
  selector: {matchLabels: {name: operator}}
  template:
    metadata: {labels: {name: operator}}
    spec:
      containers:
        - name: main
          image: registry.example.org/proxy-webhook:1
          ports: [{name: webhook, containerPort: 9443}]
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: proxy-webhook-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: pipelines
  labels: {name: operator, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: proxy-webhook-6d9f7c8b54
      uid: 5e59d200-f091-5c60-992e-675e2d4de281
      controller: true
spec:
  nodeName: worker-1
  containers:
    - name: main
      image: registry.example.org/proxy-webhook:1
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      ports: [{name: webhook, containerPort: 9443}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: operator-7c5b8d9f66
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: pipelines
  labels: {name: operator, pod-template-hash: 7c5b8d9f66}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: operator
      uid: 59ffb3af-8f4f-5a87-9d37-9a39b1b90509
      controller: true
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: operator
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: pipelines
  labels: {name: operator}
spec:
  selector: {matchLabels: {name: operator}}
  template:
    metadata: {labels: {name: operator}}
    spec:
      containers:
        - name: main
          image: registry.example.org/operator:1
          ports: [{name: metrics, containerPort: 9090}]
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: operator-7c5b8d9f66-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: pipelines
  labels: {name: operator, pod-template-hash: 7c5b8d9f66}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: operator-7c5b8d9f66
      uid: 9b5cbbbb-308e-5cdd-959d-4a4d44ec8a52
      controller: true
spec:
  nodeName: worker-2
  containers:
    - name: main
      image: registry.example.org/operator:1
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      ports: [{name: metrics, containerPort: 9090}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: Service
metadata: {name: proxy-webhook, creationTimestamp: '2026-06-30T12:00:00Z', namespace: pipelines}
spec: {ports: [{name: https, port: 443, protocol: TCP, targetPort: 9443}], selector: {name: operator}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: proxy-webhook-x7k2p
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: pipelines
  labels: {kubernetes.io/service-name: proxy-webhook}
addressType: IPv4
ports: [{name: https, port: 9443, protocol: TCP}]
endpoints:
  - addresses: [192.0.2.10]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: pipelines
      name: proxy-webhook-6d9f7c8b54-b7k2p
      uid: f405825e-f286-5734-be0b-4155b1e230ff
  - addresses: [192.0.2.11]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: pipelines
      name: operator-7c5b8d9f66-b7k2p
      uid: f48f6087-8c84-5b2d-bb78-5b8841e15c07
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfigurationList, items: []}
