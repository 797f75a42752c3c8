# now: 2026-07-03T12:00:00Z
# situation: One of three Karpenter nodes has been NotReady for eight hours and uses up the pool's 10% disruption budget. The two empty nodes are therefore never removed.
# expect: autoscaler_node_unremovable on Node/build-2
# expect: autoscaler_node_unremovable on Node/build-3
# must-name: build-1
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general, creationTimestamp: '2026-04-04T12:00:00Z'}
spec:
  disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: []
      expireAfter: Never
---
apiVersion: v1
kind: Node
metadata:
  name: system-1
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels: {kubernetes.io/hostname: system-1, topology.kubernetes.io/zone: eu-west-1a}
spec: {providerID: 'aws:///eu-west-1a/i-0daf0362e87d059ba'}
status:
  allocatable: {cpu: '8', memory: 32Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: build-1
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: build-1
    karpenter.sh/nodepool: general
    karpenter.sh/registered: 'true'
    karpenter.sh/initialized: 'true'
  finalizers: [karpenter.sh/termination]
spec:
  providerID: aws:///eu-west-1a/i-0339ad403b41054bd
  taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: Unknown, lastTransitionTime: '2026-07-03T04:00:00Z'}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-11111
  creationTimestamp: '2026-06-13T11:59:30Z'
  labels: {karpenter.sh/nodepool: general}
  finalizers: [karpenter.sh/termination]
spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}
status:
  nodeName: build-1
  providerID: aws:///eu-west-1a/i-0339ad403b41054bd
  conditions:
    - type: Launched
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Launched
      message: ''
    - type: Registered
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Registered
      message: ''
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Initialized
      message: ''
    - type: Consolidatable
      status: 'True'
      lastTransitionTime: '2026-07-03T04:00:00Z'
      reason: Consolidatable
      message: ''
---
apiVersion: v1
kind: Node
metadata:
  name: build-2
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: build-2
    karpenter.sh/nodepool: general
    karpenter.sh/registered: 'true'
    karpenter.sh/initialized: 'true'
  finalizers: [karpenter.sh/termination]
spec: {providerID: 'aws:///eu-west-1a/i-0327cb4f5ee2b5f29'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-22222
  creationTimestamp: '2026-06-13T11:59:30Z'
  labels: {karpenter.sh/nodepool: general}
  finalizers: [karpenter.sh/termination]
spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}
status:
  nodeName: build-2
  providerID: aws:///eu-west-1a/i-0327cb4f5ee2b5f29
  conditions:
    - type: Launched
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Launched
      message: ''
    - type: Registered
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Registered
      message: ''
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Initialized
      message: ''
    - type: Consolidatable
      status: 'True'
      lastTransitionTime: '2026-07-03T04:00:00Z'
      reason: Consolidatable
      message: ''
---
apiVersion: v1
kind: Node
metadata:
  name: build-3
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: build-3
    karpenter.sh/nodepool: general
    karpenter.sh/registered: 'true'
    karpenter.sh/initialized: 'true'
  finalizers: [karpenter.sh/termination]
spec: {providerID: 'aws:///eu-west-1a/i-008f74b4327815425'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-33333
  creationTimestamp: '2026-06-13T11:59:30Z'
  labels: {karpenter.sh/nodepool: general}
  finalizers: [karpenter.sh/termination]
spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}
status:
  nodeName: build-3
  providerID: aws:///eu-west-1a/i-008f74b4327815425
  conditions:
    - type: Launched
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Launched
      message: ''
    - type: Registered
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Registered
      message: ''
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-06-13T12:00:00Z'
      reason: Initialized
      message: ''
    - type: Consolidatable
      status: 'True'
      lastTransitionTime: '2026-07-03T04:00:00Z'
      reason: Consolidatable
      message: ''
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: cni, creationTimestamp: '2026-05-04T12:00:00Z', namespace: kube-system, labels: {app: cni}}
spec:
  selector: {matchLabels: {app: cni}}
  template:
    metadata: {labels: {app: cni}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: cni-b7x2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kube-system
  labels: {app: cni}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: cni
      uid: ccf269d7-bbf2-5911-907f-9f63ec749e7f
      controller: true
spec:
  nodeName: build-2
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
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
  name: cni-c7x2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kube-system
  labels: {app: cni}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: cni
      uid: ccf269d7-bbf2-5911-907f-9f63ec749e7f
      controller: true
spec:
  nodeName: build-3
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
