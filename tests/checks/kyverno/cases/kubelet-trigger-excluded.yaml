# now: 2026-07-03T12:00:00Z
# situation: A mutate-existing rule is triggered by pod status updates, which kubelets send. The default excludeGroups drops all requests of kubelets, so restarts go unnoticed.
# expect: kyverno_rule_blocked:excluded_group on ClusterPolicy/flag-restarts
# must-name: system:nodes
---
apiVersion: v1
kind: Namespace
metadata:
  name: kyverno
  uid: 7544ce72-f067-56c8-8aca-51cdb998b0d9
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {kubernetes.io/metadata.name: kyverno}
status: {phase: Active}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kyverno-background-controller
  uid: c67f0111-f061-5d15-b66b-77510d2aadd8
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  namespace: kyverno
  labels: {app.kubernetes.io/component: background-controller, app.kubernetes.io/part-of: kyverno, app.kubernetes.io/instance: kyverno}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: background-controller, app.kubernetes.io/part-of: kyverno, app.kubernetes.io/instance: kyverno}
  template:
    metadata:
      labels: {app.kubernetes.io/component: background-controller, app.kubernetes.io/part-of: kyverno, app.kubernetes.io/instance: kyverno}
    spec:
      containers:
      - name: main
        image: reg.kyverno.io/kyverno/background-controller:v1.18.1
        env:
        - {name: INIT_CONFIG, value: kyverno}
      serviceAccountName: kyverno-background-controller
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: kyverno-background-controller-6d9f7c8b54-b7k2p
  uid: 88127571-3756-54e9-8bb5-3924f4e0d62d
  creationTimestamp: '2026-06-23T12:00:00Z'
  generation: 1
  namespace: kyverno
  labels: {app.kubernetes.io/component: background-controller, app.kubernetes.io/part-of: kyverno, app.kubernetes.io/instance: kyverno, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: kyverno-background-controller-6d9f7c8b54, uid: 10c970c3-70ab-52cc-928d-e9bd66e7b5de, controller: true}
spec:
  nodeName: worker-1
  restartPolicy: Always
  containers:
  - name: main
    image: reg.kyverno.io/kyverno/background-controller:v1.18.1
    resources:
      requests: {cpu: 100m, memory: 64Mi}
    env:
    - {name: INIT_CONFIG, value: kyverno}
  serviceAccountName: kyverno-background-controller
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  containerStatuses:
  - name: main
    image: reg.kyverno.io/kyverno/background-controller:v1.18.1
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-06-23T12:00:00Z'}
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kyverno-background-controller, uid: f8e3e697-1791-5b80-ba49-8808e8fd53c8, creationTimestamp: '2026-05-04T12:00:00Z', generation: 1, namespace: kyverno}
spec: {holderIdentity: kyverno-background-controller-6d9f7c8b54-b7k2p, leaseDurationSeconds: 12, leaseTransitions: 3, acquireTime: '2026-06-23T12:00:00.000000Z',
  renewTime: '2026-07-03T11:59:59.000000Z'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kyverno, uid: 23b5631e-fa34-52b5-87c3-bbb1e45b5778, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1, namespace: kyverno}
data: {resourceFilters: '[*/*,kyverno,*] [Event,*,*] [*/*,kube-system,*] [*/*,kube-public,*] [*/*,kube-node-lease,*] [Node,*,*] [Node/?*,*,*] [Binding,*,*]
    [Pod/binding,*,*] [ReplicaSet,*,*]', excludeGroups: 'system:nodes'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: 'kyverno:background-controller', uid: 3f156cb3-cbe0-52c6-88bb-f4751799942b, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
rules:
- apiGroups: ['']
  resources: [namespaces, pods, serviceaccounts]
  verbs: [get, list, watch]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [get, list, watch]
- apiGroups: ['']
  resources: [configmaps]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [kyverno.io, policies.kyverno.io]
  resources: ['*']
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: 'kyverno:background-controller', uid: 3df94223-7d0d-50d5-ba26-966712d93561, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: 'kyverno:background-controller'}
subjects:
- {kind: ServiceAccount, name: kyverno-background-controller, namespace: kyverno}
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
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cart-6d9f7c8b54
  uid: 2072e639-65f6-5ef6-a0d0-9b9a5f59bfa9
  creationTimestamp: '2026-06-03T12:00:00Z'
  generation: 1
  namespace: shop
  labels: {app: cart, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: cart, uid: 74317bd4-f749-54d6-912e-33a94a68d31d, controller: true}
spec:
  selector:
    matchLabels: {app: cart, pod-template-hash: 6d9f7c8b54}
  template:
    metadata:
      labels: {app: cart, pod-template-hash: 6d9f7c8b54}
    spec:
      containers:
      - {name: main, image: 'registry.example.org/app:1'}
  replicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  uid: 74317bd4-f749-54d6-912e-33a94a68d31d
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  namespace: shop
  labels: {app: cart}
spec:
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      containers:
      - {name: main, image: 'registry.example.org/app:1'}
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-6d9f7c8b54-b7k2p
  uid: 0f35fbcd-e9d2-5ec5-8cc7-bddfdd615c06
  creationTimestamp: '2026-07-01T12:00:00Z'
  generation: 1
  namespace: shop
  labels: {app: cart, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: cart-6d9f7c8b54, uid: 2072e639-65f6-5ef6-a0d0-9b9a5f59bfa9, controller: true}
spec:
  nodeName: worker-1
  restartPolicy: Always
  containers:
  - name: main
    image: registry.example.org/app:1
    resources:
      requests: {cpu: 100m, memory: 64Mi}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  containerStatuses:
  - name: main
    image: registry.example.org/app:1
    imageID: ''
    ready: true
    restartCount: 7
    state:
      running: {startedAt: '2026-07-03T07:00:05Z'}
    lastState:
      terminated: {reason: Error, exitCode: 1, startedAt: '2026-07-03T06:45:00Z', finishedAt: '2026-07-03T07:00:00Z'}
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: flag-restarts, uid: 3c930286-b265-5091-b385-c357e7b956db, creationTimestamp: '2026-06-03T12:00:00Z', generation: 1}
spec:
  rules:
  - name: flag
    match:
      any:
      - resources:
          kinds: [v1/Pod.status]
          namespaces: [shop]
    preconditions:
      all:
      - {key: '{{ request.object.status.containerStatuses[0].restartCount }}', operator: GreaterThan, value: 2}
    mutate:
      targets:
      - {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: cart}
      patchStrategicMerge:
        metadata:
          annotations: {example.org/unstable: 'yes'}
status:
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-03T12:00:00Z', reason: Succeeded, message: Ready}
---
apiVersion: kyverno.io/v2
kind: UpdateRequestList
items: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleList
items: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBindingList
items: []
---
apiVersion: kyverno.io/v2
kind: PolicyExceptionList
items: []
