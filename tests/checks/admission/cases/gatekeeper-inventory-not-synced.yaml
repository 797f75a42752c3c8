# now: 2026-07-03T12:00:00Z
# situation: A constraint compares each Ingress with the others in Gatekeeper's inventory. Ingresses are not synced, so it never finds a duplicate.
# expect: admission_rule_inert:inventory_not_synced on OneHost/ingresses
# must-name: Ingress
---
apiVersion: v1
kind: Namespace
metadata:
  name: gatekeeper-system
  uid: 8cb505de-306b-5406-a023-2c1f7c9bf321
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {kubernetes.io/metadata.name: gatekeeper-system}
status: {phase: Active}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: gatekeeper-controller-manager-6d9f7c8b54
  uid: bcc94e75-f678-53fa-bf25-c240d3fbd00a
  creationTimestamp: '2026-06-03T12:00:00Z'
  generation: 1
  namespace: gatekeeper-system
  labels: {app: gatekeeper-controller-manager, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: gatekeeper-controller-manager, uid: 404e2502-68dc-50dc-a1b5-fbd489d71006, controller: true}
spec:
  selector:
    matchLabels: {app: gatekeeper-controller-manager, pod-template-hash: 6d9f7c8b54}
  template:
    metadata:
      labels: {app: gatekeeper-controller-manager, pod-template-hash: 6d9f7c8b54}
    spec:
      containers:
      - name: main
        image: registry.example.org/app:1
        ports:
        - {name: webhook, containerPort: 9443}
  replicas: 2
---
apiVersion: v1
kind: Pod
metadata:
  name: gatekeeper-controller-manager-6d9f7c8b54-b7k2p
  uid: 7eaf4d95-2881-5793-a6cf-85f99962b2a6
  creationTimestamp: '2026-07-01T12:00:00Z'
  generation: 1
  namespace: gatekeeper-system
  labels: {app: gatekeeper-controller-manager, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: gatekeeper-controller-manager-6d9f7c8b54, uid: bcc94e75-f678-53fa-bf25-c240d3fbd00a, controller: true}
spec:
  nodeName: worker-1
  restartPolicy: Always
  containers:
  - name: main
    image: registry.example.org/app:1
    resources:
      requests: {cpu: 100m, memory: 64Mi}
    ports:
    - {name: webhook, containerPort: 9443}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  containerStatuses:
  - name: main
    image: registry.example.org/app:1
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-07-01T12:00:00Z'}
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: gatekeeper-controller-manager-6d9f7c8b54-x9m4t
  uid: b3b4dc89-9315-51d7-86f6-46bc25215eee
  creationTimestamp: '2026-07-01T12:00:00Z'
  generation: 1
  namespace: gatekeeper-system
  labels: {app: gatekeeper-controller-manager, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: gatekeeper-controller-manager-6d9f7c8b54, uid: bcc94e75-f678-53fa-bf25-c240d3fbd00a, controller: true}
spec:
  nodeName: worker-2
  restartPolicy: Always
  containers:
  - name: main
    image: registry.example.org/app:1
    resources:
      requests: {cpu: 100m, memory: 64Mi}
    ports:
    - {name: webhook, containerPort: 9443}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  containerStatuses:
  - name: main
    image: registry.example.org/app:1
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-07-01T12:00:00Z'}
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: Service
metadata: {name: gatekeeper-webhook-service, uid: 39f4cbb8-8116-5e54-955c-048d5e2fb953, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1, namespace: gatekeeper-system}
spec:
  ports:
  - {name: https, port: 443, protocol: TCP, targetPort: 9443}
  selector: {app: gatekeeper-controller-manager}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: gatekeeper-webhook-service-x7k2p
  uid: 89b0c26a-3007-515b-9967-b547e54381d6
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
  namespace: gatekeeper-system
  labels: {kubernetes.io/service-name: gatekeeper-webhook-service}
addressType: IPv4
ports:
- {name: https, port: 9443, protocol: TCP}
endpoints:
- addresses: [192.0.2.10]
  conditions: {ready: true}
  targetRef: {kind: Pod, namespace: gatekeeper-system, name: gatekeeper-controller-manager-6d9f7c8b54-b7k2p, uid: 7eaf4d95-2881-5793-a6cf-85f99962b2a6}
- addresses: [192.0.2.11]
  conditions: {ready: true}
  targetRef: {kind: Pod, namespace: gatekeeper-system, name: gatekeeper-controller-manager-6d9f7c8b54-x9m4t, uid: b3b4dc89-9315-51d7-86f6-46bc25215eee}
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  uid: 4a2408f1-1cb6-5d43-861a-43a5144f6569
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {kubernetes.io/metadata.name: shop}
status: {phase: Active}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gatekeeper-validating-webhook-configuration, uid: 1cfbd82b-be71-56bb-b2a3-4d0599edeccf, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
webhooks:
- name: validation.gatekeeper.sh
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Ignore
  clientConfig:
    service: {name: gatekeeper-webhook-service, namespace: gatekeeper-system, port: 443}
    caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMRENCMHFBREFnRUNBZ0VCTUFvR0NDcUdTTTQ5QkFNQ01CVXhFekFSQmdOVkJBTU1DbVY0WVcxd2JHVXQKWTJFd0hoY05Nall3TVRBeE1EQXdNREF3V2hjTk16WXdNVEF4TURBd01EQXdXakFWTVJNd0VRWURWUVFEREFwbAplR0Z0Y0d4bExXTmhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVuVzU1NE9IZURWMElnZ0tjCmttSG1taWg5Zmw1SDNqQ2hFdTBVenNHY2ZQSEhoKzlFV1UyS0htRHJsakE2M1F2NVdIUGdPc210Y0FZdU5vTDQKS29BQ0E2TVRNQkV3RHdZRFZSMFRBUUgvQkFVd0F3RUIvekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBMjNhRQp6VDZtbWRhVWxCcjlrQk9LaVRPQm9JeWRGbytYWXhQWkJ1cjc4MElDSVFDRDFiWS9Ma1B6UTlKV29NeVNIZFhOClNJOS9mUDhzbzdZRnkyNHR4ZEFPZEE9PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  rules:
  - apiGroups: ['*']
    apiVersions: ['*']
    operations: [CREATE, UPDATE]
    resources: ['*', pods/ephemeralcontainers, deployments/scale, replicasets/scale, statefulsets/scale]
    scope: '*'
  matchPolicy: Exact
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: [gatekeeper-system]
---
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: onehost
  uid: 1dc6252d-947e-5888-a2e5-39dec8e7ba91
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
  annotations: {metadata.gatekeeper.sh/requires-sync-data: '"[[{"groups": ["networking.k8s.io"], "versions": ["v1"], "kinds": ["Ingress"]}]]"'}
spec:
  crd:
    spec:
      names: {kind: OneHost}
  targets:
  - target: admission.k8s.gatekeeper.sh
    rego: |
      package onehost

      violation[{"msg": "host in use"}] {
        mine := input.review.object
        other := data.inventory.namespace[_]["networking.k8s.io/v1"]["Ingress"][_]
        other.metadata.uid != mine.metadata.uid
        other.spec.rules[_].host == mine.spec.rules[_].host
      }
status:
  created: true
  byPod:
  - id: gatekeeper-controller-manager-6d9f7c8b54-b7k2p
    observedGeneration: 1
    operations: [webhook]
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: OneHost
metadata: {name: ingresses, uid: bb403921-0dba-5f60-b3f7-970c0c794a75, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
spec:
  enforcementAction: deny
  match:
    kinds:
    - apiGroups: [networking.k8s.io]
      kinds: [Ingress]
---
apiVersion: config.gatekeeper.sh/v1alpha1
kind: Config
metadata: {name: config, uid: 3e351870-ec70-561b-9fe1-ac84cc46b3cb, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1, namespace: gatekeeper-system}
spec:
  sync:
    syncOnly:
    - {group: '', version: v1, kind: Namespace}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfigurationList
items: []
---
apiVersion: syncset.gatekeeper.sh/v1alpha1
kind: SyncSetList
items: []
