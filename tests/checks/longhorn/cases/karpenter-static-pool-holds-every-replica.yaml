# now: 2026-07-03T12:00:00Z
# situation: Both replicas of a detached volume are on a static NodePool whose nodes expire after 30 days and are then deleted, whatever blocks them.
# expect: longhorn_volume_at_risk on Volume/longhorn-system/data
# allow: longhorn_node_schedulable
# allow: longhorn_replicas_on_autoscaled_node
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: fixed, creationTimestamp: '2026-05-04T12:00:00Z'}
spec:
  template: {spec: {expireAfter: 720h, terminationGracePeriod: 24h}}
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
  replicas: 2
---
apiVersion: v1
kind: Node
metadata:
  name: k1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels:
    kubernetes.io/hostname: k1
    karpenter.sh/nodepool: fixed
    karpenter.sh/initialized: 'true'
    karpenter.sh/registered: 'true'
spec: {providerID: 'aws:///zone-a/i-k1'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: k2
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels:
    kubernetes.io/hostname: k2
    karpenter.sh/nodepool: fixed
    karpenter.sh/initialized: 'true'
    karpenter.sh/registered: 'true'
spec: {providerID: 'aws:///zone-a/i-k2'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: k1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: k1
  allowScheduling: true
  evictionRequested: false
  disks:
    d1: {allowScheduling: true, evictionRequested: false, path: /var/lib/longhorn, diskType: filesystem}
  tags: []
status:
  conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
    - {type: Schedulable, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
  diskStatus:
    d1:
      conditions:
        - {type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
        - {type: Schedulable, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: k2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: k2
  allowScheduling: true
  evictionRequested: false
  disks:
    d1: {allowScheduling: true, evictionRequested: false, path: /var/lib/longhorn, diskType: filesystem}
  tags: []
status:
  conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
    - {type: Schedulable, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
  diskStatus:
    d1:
      conditions:
        - {type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
        - {type: Schedulable, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: data, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec: {numberOfReplicas: 2}
status: {state: detached}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: data-r-0, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: stopped}
spec:
  nodeID: k1
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: data-r-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: stopped}
spec:
  nodeID: k2
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
{apiVersion: v1, kind: PodList, items: []}
---
{apiVersion: v1, kind: ConfigMapList, items: []}
