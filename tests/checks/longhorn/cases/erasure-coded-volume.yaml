# now: 2026-07-03T12:00:00Z
# situation: Every shard of a detached erasure-coded volume is on an autoscaled node. Such a volume has Shards and no Replicas, and Longhorn's budget does not guard Shards, so releasing the instance managers would lose it.
# checks: autoscaler
# allow: autoscaler_node_unremovable
# must-not-name: kubernetes-cluster-autoscaler-enabled
# expect: longhorn_volume_at_risk on Volume/longhorn-system/ec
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
  nodeName: worker-1
  containers:
    - name: main
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.36.1
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      command: [./cluster-autoscaler, --cloud-provider=hetzner, '--nodes=0:10:cx33:fsn1:autoscale-cx33']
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
          minSize: 0
          maxSize: 10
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
  allowScheduling: false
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
  allowScheduling: false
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
  allowScheduling: false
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
metadata: {name: ec, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  dataEngine: v2
  numberOfReplicas: 1
  dataLayout: {type: sharded, mode: erasureCoding, dataChunks: 2, parityChunks: 1}
status: {state: detached}
---
apiVersion: longhorn.io/v1beta2
kind: Shard
metadata: {name: ec-0, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec: {shardGroupName: ec, slotIndex: 0, nodeID: autoscale-cx33-a1}
---
apiVersion: longhorn.io/v1beta2
kind: Shard
metadata: {name: ec-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec: {shardGroupName: ec, slotIndex: 1, nodeID: autoscale-cx33-b2}
---
apiVersion: longhorn.io/v1beta2
kind: Shard
metadata: {name: ec-2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec: {shardGroupName: ec, slotIndex: 2, nodeID: autoscale-cx33-c3}
---
{apiVersion: longhorn.io/v1beta2, kind: ReplicaList, items: []}
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-9c1e
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: longhorn-system
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-cx33-a1}
  ownerReferences:
    - apiVersion: longhorn.io/v1beta2
      kind: InstanceManager
      name: instance-manager-9c1e
      uid: 766d40f3-f35c-56e3-ab72-e3b5af47579d
      controller: true
spec:
  nodeName: autoscale-cx33-a1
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
  selector: {matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-cx33-a1}}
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
apiVersion: longhorn.io/v1beta2
kind: Setting
metadata:
  name: kubernetes-cluster-autoscaler-enabled
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: longhorn-system
value: 'false'
