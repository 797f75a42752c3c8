# now: 2026-07-03T12:00:00Z
# situation: A node with a volume's last replica has drained for 23 hours. In one hour its terminationGracePeriod ends, and Karpenter deletes it in spite of Longhorn's budget.
# checks: longhorn
# expect: autoscaler_removal_stuck:pdb on Node/k1
# expect: longhorn_volume_at_risk on Volume/longhorn-system/data
# allow: longhorn_node_schedulable
# allow: longhorn_replicas_on_autoscaled_node
# must-name: terminationGracePeriod
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default, creationTimestamp: '2026-05-04T12:00:00Z'}
spec:
  template: {spec: {expireAfter: 720h, terminationGracePeriod: 24h}}
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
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
  deletionTimestamp: '2026-07-02T13:00:00Z'
  finalizers: [karpenter.sh/termination]
spec: {providerID: 'aws:///zone-a/i-k1', taints: [{key: karpenter.sh/disrupted, effect: NoSchedule}]}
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
  annotations: {karpenter.sh/nodeclaim-termination-timestamp: '2026-07-03T13:00:00Z'}
status: {nodeName: k1, providerID: 'aws:///zone-a/i-k1', conditions: []}
spec: {terminationGracePeriod: 24h}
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
metadata: {name: worker-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: worker-1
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
spec: {numberOfReplicas: 1}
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
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-9c1e
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: longhorn-system
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: k1}
  ownerReferences:
    - apiVersion: longhorn.io/v1beta2
      kind: InstanceManager
      name: instance-manager-9c1e
      uid: 766d40f3-f35c-56e3-ab72-e3b5af47579d
      controller: true
spec:
  nodeName: k1
  containers: [{name: main, image: 'example.org/app:1', resources: {requests: {cpu: 480m, memory: 64Mi}}}]
  volumes: [{name: host, hostPath: {path: /}}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: instance-manager-9c1e, creationTimestamp: '2026-07-02T12:00:00Z', namespace: longhorn-system}
spec:
  minAvailable: 1
  selector: {matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: k1}}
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
