# now: 2026-07-03T12:00:00Z
# situation: The NodePool waits a week after the last pod change before it consolidates, and the last change was two days ago. The node would stay without the budget too.
# expect: quiet
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default, creationTimestamp: '2026-05-04T12:00:00Z'}
spec:
  template: {spec: {expireAfter: 720h}}
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 168h, budgets: [{nodes: 10%}]}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {kubernetes.io/hostname: worker-1}
spec: {providerID: 'hcloud://760'}
status:
  allocatable: {cpu: '16', memory: 64Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: k1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels:
    kubernetes.io/hostname: k1
    karpenter.sh/nodepool: default
    karpenter.sh/initialized: 'true'
    karpenter.sh/registered: 'true'
spec: {providerID: 'aws:///zone-a/i-k1'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: claim-k1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {karpenter.sh/nodepool: default}
status:
  nodeName: k1
  providerID: aws:///zone-a/i-k1
  conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
  lastPodEventTime: '2026-07-01T12:00:00Z'
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: app, creationTimestamp: '2026-06-30T12:00:00Z', namespace: apps, labels: {app: app}}
---
apiVersion: v1
kind: Pod
metadata:
  name: db
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: apps
  labels: {app: db}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: app
      uid: 0f0a5fa2-fa98-552e-ae56-f7498bbff9cd
      controller: true
spec:
  nodeName: k1
  containers: [{name: main, image: 'example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db, creationTimestamp: '2026-07-02T12:00:00Z', namespace: apps}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
status:
  disruptionsAllowed: 0
  currentHealthy: 1
  desiredHealthy: 1
  expectedPods: 1
  observedGeneration: 1
  conditions:
    - type: DisruptionAllowed
      status: 'False'
      lastTransitionTime: '2026-07-02T12:00:00Z'
      reason: InsufficientPods
      message: ''
---
{apiVersion: v1, kind: ConfigMapList, items: []}
