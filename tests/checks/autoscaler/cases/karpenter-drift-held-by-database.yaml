# now: 2026-07-03T12:00:00Z
# situation: A well-used node has been due for replacement for five days after a configuration change. A database budget that never allows a disruption stops Karpenter from starting.
# expect: autoscaler_replacement_blocked:pdb on Node/burst-1
# must-name: orders-primary
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general, creationTimestamp: '2026-04-04T12:00:00Z'}
spec:
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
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
  name: burst-1
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: burst-1
    karpenter.sh/nodepool: general
    karpenter.sh/registered: 'true'
    karpenter.sh/initialized: 'true'
  finalizers: [karpenter.sh/termination]
spec: {providerID: 'aws:///eu-west-1a/i-072c70bdd3a155cfe'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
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
  nodeName: burst-1
  providerID: aws:///eu-west-1a/i-072c70bdd3a155cfe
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
    - type: Drifted
      status: 'True'
      lastTransitionTime: '2026-06-28T12:00:00Z'
      reason: Drifted
      message: ''
---
apiVersion: v1
kind: Pod
metadata:
  name: orders-1
  creationTimestamp: '2026-06-18T12:00:00Z'
  namespace: shop
  labels: {cnpg.io/cluster: orders, cnpg.io/instanceRole: primary}
  ownerReferences:
    - apiVersion: postgresql.cnpg.io/v1
      kind: Cluster
      name: orders
      uid: a2de8a70-1c5a-54b6-b8cc-e8f556f8acf1
      controller: true
spec:
  nodeName: burst-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2500m, memory: 64Mi}}}
  volumes: [{name: scratch, emptyDir: {}}]
status:
  phase: Running
  startTime: '2026-06-18T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-18T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-18T12:00:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: orders-primary, creationTimestamp: '2026-06-18T12:00:00Z', namespace: shop}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: orders, cnpg.io/instanceRole: primary}}}
status:
  disruptionsAllowed: 0
  currentHealthy: 1
  desiredHealthy: 1
  expectedPods: 1
  observedGeneration: 1
  conditions:
    - type: DisruptionAllowed
      status: 'False'
      lastTransitionTime: '2026-06-18T12:00:00Z'
      reason: InsufficientPods
      message: ''
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
