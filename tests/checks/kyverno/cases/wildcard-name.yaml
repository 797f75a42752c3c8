# now: 2026-07-03T12:00:00Z
# situation: Kyverno 1.12.5 should give each existing team-* namespace a ServiceAccount. That release compares the wildcard literally, so none is made.
# expect: kyverno_rule_blocked:wildcard_prefilter on ClusterPolicy/team-accounts
# must-name: team-*
apiVersion: v1
kind: Namespace
metadata:
  name: kyverno
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {kubernetes.io/metadata.name: kyverno}
status: {phase: Active}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kyverno-background-controller
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: kyverno
  labels:
    app.kubernetes.io/component: background-controller
    app.kubernetes.io/part-of: kyverno
    app.kubernetes.io/instance: kyverno
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: background-controller
      app.kubernetes.io/part-of: kyverno
      app.kubernetes.io/instance: kyverno
  template:
    metadata:
      labels:
        app.kubernetes.io/component: background-controller
        app.kubernetes.io/part-of: kyverno
        app.kubernetes.io/instance: kyverno
    spec:
      containers:
        - name: main
          image: reg.kyverno.io/kyverno/background-controller:v1.12.5
          env: [{name: INIT_CONFIG, value: kyverno}]
      serviceAccountName: kyverno-background-controller
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: kyverno-background-controller-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: kyverno
  labels:
    app.kubernetes.io/component: background-controller
    app.kubernetes.io/part-of: kyverno
    app.kubernetes.io/instance: kyverno
    pod-template-hash: 6d9f7c8b54
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: kyverno-background-controller-6d9f7c8b54
      uid: 10c970c3-70ab-52cc-928d-e9bd66e7b5de
      controller: true
spec:
  nodeName: worker-1
  containers:
    - name: main
      image: reg.kyverno.io/kyverno/background-controller:v1.12.5
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      env: [{name: INIT_CONFIG, value: kyverno}]
  serviceAccountName: kyverno-background-controller
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kyverno-background-controller, creationTimestamp: '2026-05-04T12:00:00Z', namespace: kyverno}
spec:
  holderIdentity: kyverno-background-controller-6d9f7c8b54-b7k2p
  leaseDurationSeconds: 12
  leaseTransitions: 3
  acquireTime: '2026-06-23T12:00:00.000000Z'
  renewTime: '2026-07-03T11:59:59.000000Z'
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kyverno, creationTimestamp: '2026-06-30T12:00:00Z', namespace: kyverno}
data:
  resourceFilters: '[*/*,kyverno,*] [Event,*,*] [*/*,kube-system,*] [*/*,kube-public,*] [*/*,kube-node-lease,*] [Node,*,*] [Node/*,*,*] [Binding,*,*] [Pod/binding,*,*] [ReplicaSet,*,*]'
  excludeGroups: system:nodes
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: 'kyverno:background-controller', creationTimestamp: '2026-06-30T12:00:00Z'}
rules:
  - {apiGroups: [''], resources: [namespaces, pods, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}
  - {apiGroups: [''], resources: [configmaps], verbs: [get, list, watch, create, update, patch, delete]}
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [kyverno.io, policies.kyverno.io]
    resources: ['*']
    verbs: [get, list, watch, create, update, patch, delete]
  - {apiGroups: [''], resources: [serviceaccounts], verbs: [get, list, watch, create, update, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: 'kyverno:background-controller', creationTimestamp: '2026-06-30T12:00:00Z'}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: 'kyverno:background-controller'}
subjects: [{kind: ServiceAccount, name: kyverno-background-controller, namespace: kyverno}]
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: team-accounts, creationTimestamp: '2026-06-28T12:00:00Z'}
spec:
  rules:
    - name: account
      match: {any: [{resources: {kinds: [Namespace], names: [team-*]}}]}
      generate:
        apiVersion: v1
        kind: ServiceAccount
        namespace: '{{request.object.metadata.name}}'
        name: '{{ replace_all(request.object.metadata.name, ''team-'', '''') }}'
        synchronize: false
  generateExisting: true
status:
  conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-06-28T12:00:00Z'
      reason: Succeeded
      message: Ready
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-red
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {kubernetes.io/metadata.name: team-red}
status: {phase: Active}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, creationTimestamp: '2026-06-30T12:00:00Z', namespace: team-red}
---
{apiVersion: kyverno.io/v2, kind: UpdateRequestList, items: []}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleList, items: []}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBindingList, items: []}
---
{apiVersion: kyverno.io/v2, kind: PolicyExceptionList, items: []}
