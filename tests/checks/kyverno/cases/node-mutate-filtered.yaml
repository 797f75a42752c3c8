# now: 2026-07-03T12:00:00Z
# situation: An admission rule should label every new Node. The chart's default filter hides Nodes from Kyverno, and a node that joined afterwards has no label.
# expect: kyverno_rule_blocked:resource_filter on ClusterPolicy/label-nodes
# must-name: [Node,*,*]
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: 'kyverno:background-controller', uid: 3df94223-7d0d-50d5-ba26-966712d93561, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: 'kyverno:background-controller'}
subjects:
- {kind: ServiceAccount, name: kyverno-background-controller, namespace: kyverno}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: label-nodes, uid: bc01f459-0109-5c01-8e9c-c82ab14ccb27, creationTimestamp: '2026-06-03T12:00:00Z', generation: 1}
spec:
  rules:
  - name: label
    match:
      any:
      - resources:
          kinds: [Node]
    mutate:
      patchStrategicMerge:
        metadata:
          labels: {owner: platform}
status:
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-03T12:00:00Z', reason: Succeeded, message: Ready}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  uid: a703d65f-1a96-55a3-84f9-4df7b9a2f510
  creationTimestamp: '2026-06-13T12:00:00Z'
  generation: 1
  labels: {kubernetes.io/hostname: worker-1}
spec: {providerID: 'aws:///eu-west-1a/i-06e72fedd43e15a82'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}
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
