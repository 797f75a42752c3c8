# now: 2026-07-03T12:00:00Z
# situation: Every Longhorn node is in one autoscaled pool. Turning scheduling off on each would leave no room for a new volume or a rebuild, and no eviction could finish.
# expect: longhorn_volume_at_risk on Volume/longhorn-system/data
# allow: longhorn_node_schedulable
# allow: longhorn_replicas_on_autoscaled_node
# must-name: storagePools
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cluster-autoscaler
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: kube-system
  labels: {app: cluster-autoscaler}
---
apiVersion: v1
kind: Pod
metadata:
  name: cluster-autoscaler-0
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kube-system
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: cluster-autoscaler
      uid: e4c31c1c-b7af-506a-b075-475bfd348505
      controller: true
spec:
  nodeName: autoscale-cx33-a1
  containers:
    - name: main
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.36.1
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      command: [./cluster-autoscaler, --cloud-provider=hetzner, '--nodes=3:10:cx33:fsn1:autoscale-cx33']
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, creationTimestamp: '2026-06-30T12:00:00Z', namespace: kube-system}
data:
  status: |
    time: 2026-07-03 11:59:55.123456789 +0000 UTC
    autoscalerStatus: Running
    nodeGroups:
      - name: autoscale-cx33
        health:
          nodeCounts: {registered: {total: 3, ready: 3, notStarted: 0}}
          cloudProviderTarget: 3
          minSize: 3
          maxSize: 10
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-cx33-a1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {kubernetes.io/hostname: autoscale-cx33-a1}
spec: {providerID: 'hcloud://1518'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-cx33-b2
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {kubernetes.io/hostname: autoscale-cx33-b2}
spec: {providerID: 'hcloud://1520'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-cx33-c3
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {kubernetes.io/hostname: autoscale-cx33-c3}
spec: {providerID: 'hcloud://1522'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: autoscale-cx33-a1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: autoscale-cx33-a1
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
metadata: {name: autoscale-cx33-b2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: autoscale-cx33-b2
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
metadata: {name: autoscale-cx33-c3, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: autoscale-cx33-c3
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
spec: {numberOfReplicas: 3}
status: {state: attached}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: data-r-0, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: running}
spec:
  nodeID: autoscale-cx33-a1
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: data-r-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: running}
spec:
  nodeID: autoscale-cx33-b2
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: data-r-2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: running}
spec:
  nodeID: autoscale-cx33-c3
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
