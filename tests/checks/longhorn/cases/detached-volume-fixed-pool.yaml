# now: 2026-07-03T12:00:00Z
# situation: Two of a fixed pool's three nodes have been replaced. A detached volume was not rebuilt, so only one of its three replicas is left, on the node that goes next.
# expect: longhorn_volume_unprotected:not_rebuilt on Volume/longhorn-system/pvc-archive
# expect: longhorn_node_orphaned:node_gone on Node/longhorn-system/old-1
# expect: longhorn_node_orphaned:node_gone on Node/longhorn-system/old-2
# must-name: old-3
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cluster-autoscaler-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: kube-system
  labels: {app: cluster-autoscaler, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: cluster-autoscaler
      uid: 26473845-d22c-5f8f-8f78-9c2a2b185555
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: cluster-autoscaler-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kube-system
  labels: {app: cluster-autoscaler, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: cluster-autoscaler-6d9f7c8b54
      uid: 0b094fb8-54b4-57af-8714-f0c693d8d0a8
      controller: true
spec:
  nodeName: system-1
  containers:
    - name: main
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.36.1
      resources: {requests: {cpu: 100m, memory: 64Mi}}
      command: [./cluster-autoscaler, --cloud-provider=aws]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, creationTimestamp: '2026-07-01T12:00:00Z', namespace: kube-system}
data:
  status: |
    time: 2026-07-03 11:59:55.123456789 +0000 UTC
    autoscalerStatus: Running
    nodeGroups:
      - name: eks-work-12ab34cd-1111-2222-3333-444455556666
        health:
          nodeCounts: {registered: {total: 3, ready: 3, notStarted: 0}}
          cloudProviderTarget: 3
          minSize: 3
          maxSize: 3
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
  name: old-3
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: old-3
    eks.amazonaws.com/nodegroup: work
    topology.kubernetes.io/zone: eu-west-1a
spec: {providerID: 'aws:///eu-west-1a/i-0b78c72cafcdf5d17'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: new-1
  creationTimestamp: '2026-07-02T12:00:00Z'
  labels:
    kubernetes.io/hostname: new-1
    eks.amazonaws.com/nodegroup: work
    topology.kubernetes.io/zone: eu-west-1a
spec: {providerID: 'aws:///eu-west-1a/i-04c3a580c0d505481'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-07-02T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: new-2
  creationTimestamp: '2026-07-02T12:00:00Z'
  labels:
    kubernetes.io/hostname: new-2
    eks.amazonaws.com/nodegroup: work
    topology.kubernetes.io/zone: eu-west-1a
spec: {providerID: 'aws:///eu-west-1a/i-0e610c9441f985cff'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-07-02T12:00:00Z'}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: api-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: shop
  labels: {app: api, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: api
      uid: b6a5a5e3-0015-56d3-b526-c2df217264c7
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: api-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-02T16:00:00Z'
  namespace: shop
  labels: {app: api, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: api-6d9f7c8b54
      uid: 9404ad91-2f2f-54a5-8a01-39186dbbf2d8
      controller: true
spec:
  nodeName: old-3
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2500m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-02T16:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-02T16:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-02T16:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: api-6d9f7c8b54-x9m4t
  creationTimestamp: '2026-07-02T16:00:00Z'
  namespace: shop
  labels: {app: api, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: api-6d9f7c8b54
      uid: 9404ad91-2f2f-54a5-8a01-39186dbbf2d8
      controller: true
spec:
  nodeName: new-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2500m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-02T16:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-02T16:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-02T16:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: api-6d9f7c8b54-q5w8z
  creationTimestamp: '2026-07-02T16:00:00Z'
  namespace: shop
  labels: {app: api, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: api-6d9f7c8b54
      uid: 9404ad91-2f2f-54a5-8a01-39186dbbf2d8
      controller: true
spec:
  nodeName: new-2
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2500m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-02T16:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-02T16:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-02T16:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: old-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: old-1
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
kind: Node
metadata: {name: old-2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: old-2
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
kind: Node
metadata: {name: old-3, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: old-3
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
metadata: {name: new-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: new-1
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
metadata: {name: new-2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec:
  name: new-2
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
metadata: {name: pvc-archive, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
spec: {numberOfReplicas: 3}
status: {state: detached}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: pvc-archive-r-0, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: stopped}
spec:
  nodeID: old-1
  volumeName: pvc-archive
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: pvc-archive-r-1, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: stopped}
spec:
  nodeID: old-2
  volumeName: pvc-archive
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {name: pvc-archive-r-2, creationTimestamp: '2026-06-30T12:00:00Z', namespace: longhorn-system}
status: {currentState: stopped}
spec:
  nodeID: old-3
  volumeName: pvc-archive
  active: true
  healthyAt: '2026-07-01T12:00:00Z'
  lastHealthyAt: '2026-07-01T12:00:00Z'
  failedAt: ''
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
