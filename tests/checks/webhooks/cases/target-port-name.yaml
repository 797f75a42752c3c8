# now: 2026-07-03T12:00:00Z
# situation: The webhook's Service targets a port name that its pods do not declare. The pods are Ready and every call is refused.
# expect: webhook_blocking on Service/guard-system/guard
# must-name: hook-server
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard, creationTimestamp: '2026-06-30T12:00:00Z'}
webhooks:
  - name: widgets.guard.example.org
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {name: guard, namespace: guard-system, port: 443}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMHFBREFnRUNBZ0VCTUFvR0NDcUdTTTQ5QkFNQ01CVXhFekFSQmdOVkJBTU1DbVY0WVcxd2JHVXQKWTJFd0hoY05Nall3TVRBeE1EQXdNREF3V2hjTk16WXdNVEF4TURBd01EQXdXakFWTVJNd0VRWURWUVFEREFwbAplR0Z0Y0d4bExXTmhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVuVzU1NE9IZURWMElnZ0tjCmttSG1taWg5Zmw1SDNqQ2hFdTBVenNHY2ZQSEhoKzlFV1UyS0htRHJsakE2M1F2NVdIUGdPc210Y0FZdU5vTDQKS29BQ0E2TVRNQkV3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBMjNhRQp6VDZtbWRhVWxCcjlrQk9LaVRPQm9JeWRGbytYWXhQWkJ1cjc4MElDSVFDRDFiWS9Ma1B6UTlKV29NeVNIZFhOClNJOS9mUDhzbzdZRnkyNHR4ZEFPZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    rules:
      - apiGroups: [example.org]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [widgets]
        scope: '*'
---
apiVersion: v1
kind: Namespace
metadata:
  name: guard-system
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {kubernetes.io/metadata.name: guard-system}
status: {phase: Active}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: guard-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: guard-system
  labels: {app: guard, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: guard
      uid: 75114dc6-7286-5a75-9fe4-817d9ed54a30
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: guard-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: guard-system
  labels: {app: guard, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: guard-6d9f7c8b54
      uid: 6be74277-6280-5b8c-b134-c070ce0fcfa6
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
  name: guard-6d9f7c8b54-x9m4t
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: guard-system
  labels: {app: guard, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: guard-6d9f7c8b54
      uid: 6be74277-6280-5b8c-b134-c070ce0fcfa6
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
metadata: {name: guard, creationTimestamp: '2026-06-30T12:00:00Z', namespace: guard-system}
spec: {ports: [{name: https, port: 443, protocol: TCP, targetPort: hook-server}], selector: {app: guard}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: guard-x7k2p
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: guard-system
  labels: {kubernetes.io/service-name: guard}
addressType: IPv4
ports: null
endpoints:
  - addresses: [192.0.2.10]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: guard-system
      name: guard-6d9f7c8b54-b7k2p
      uid: 6c2f59fe-c12a-5185-af68-e40320fc9c25
  - addresses: [192.0.2.11]
    conditions: {ready: true}
    targetRef:
      kind: Pod
      namespace: guard-system
      name: guard-6d9f7c8b54-x9m4t
      uid: c8469292-817e-5e8e-98a5-0f528729d014
---
{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfigurationList, items: []}
