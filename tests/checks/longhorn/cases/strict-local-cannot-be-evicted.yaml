# now: 2026-07-03T12:00:00Z
# situation: A strict-local volume is on an autoscaled node. Eviction cannot move it, nor can its workload run elsewhere, until it is detached and its dataLocality is changed.
# expect: longhorn_volume_at_risk on Volume/longhorn-system/data
# allow: longhorn_node_schedulable
# allow: longhorn_replicas_on_autoscaled_node
# must-name: dataLocality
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
          nodeCounts: {registered: {total: 1, ready: 1, notStarted: 0}}
          cloudProviderTarget: 1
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
  name: autoscale-cx33-4f1c9a7be20d6631
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {kubernetes.io/hostname: autoscale-cx33-4f1c9a7be20d6631}
spec: {providerID: 'hcloud://2488'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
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
metadata: {name: data, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  numberOfReplicas: 1
  dataLocality: strict-local
  dataEngine: v1
  nodeID: autoscale-cx33-4f1c9a7be20d6631
status: {state: attached}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: data-r-0, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: running}
spec:
  nodeID: autoscale-cx33-4f1c9a7be20d6631
  volumeName: data
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
  hardNodeAffinity: autoscale-cx33-4f1c9a7be20d6631
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-9c1e
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: longhorn-system
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-cx33-4f1c9a7be20d6631}
  ownerReferences:
    - apiVersion: longhorn.io/v1beta2
      kind: InstanceManager
      name: instance-manager-9c1e
      uid: 766d40f3-f35c-56e3-ab72-e3b5af47579d
      controller: true
spec:
  nodeName: autoscale-cx33-4f1c9a7be20d6631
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
  selector:
    matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-cx33-4f1c9a7be20d6631}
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
