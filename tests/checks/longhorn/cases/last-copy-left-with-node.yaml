# now: 2026-07-03T12:00:00Z
# situation: The autoscaled node that held a detached volume's only replica is gone, and the data with it.
# allow: longhorn_node_orphaned
# must-name: Delete nothing yet
# expect: longhorn_volume_lost:no_reachable_copy on Volume/longhorn-system/data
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
          nodeCounts: {registered: {total: 0, ready: 0, notStarted: 0}}
          cloudProviderTarget: 0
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
kind: Node
metadata:
  name: autoscale-cx33-4f1c9a7be20d6631
  creationTimestamp: '2026-06-30T12:00:00Z'
  namespace: longhorn-system
spec:
  name: autoscale-cx33-4f1c9a7be20d6631
  allowScheduling: true
  evictionRequested: false
  disks:
    d1: {allowScheduling: true, evictionRequested: false, path: /var/lib/longhorn, diskType: filesystem}
  tags: []
status:
  conditions:
    - {type: Ready, status: 'False', lastTransitionTime: '2026-07-02T12:00:00Z', reason: KubernetesNodeGone}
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
  nodeID: autoscale-cx33-4f1c9a7be20d6631
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
