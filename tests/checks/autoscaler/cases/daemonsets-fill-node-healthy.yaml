# now: 2026-07-03T12:00:00Z
# situation: DaemonSets request 55% of each node, but the autoscaler leaves them out of utilisation. The empty node was marked for removal four minutes ago.
# expect: quiet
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
      command: [./cluster-autoscaler, --cloud-provider=aws, --ignore-daemonsets-utilization=true]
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
          nodeCounts: {registered: {total: 2, ready: 2, notStarted: 0}}
          cloudProviderTarget: 2
          minSize: 0
          maxSize: 9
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
  name: work-1
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: work-1
    eks.amazonaws.com/nodegroup: work
    topology.kubernetes.io/zone: eu-west-1a
spec:
  providerID: aws:///eu-west-1a/i-0068b010bde0b5236
  taints: [{key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule, value: '1783079760'}]
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: work-2
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels:
    kubernetes.io/hostname: work-2
    eks.amazonaws.com/nodegroup: work
    topology.kubernetes.io/zone: eu-west-1a
spec: {providerID: 'aws:///eu-west-1a/i-0c6d3e24cbdfc57c9'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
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
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: shop
  labels: {app: api, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: api-6d9f7c8b54
      uid: 9404ad91-2f2f-54a5-8a01-39186dbbf2d8
      controller: true
spec:
  nodeName: work-2
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 1500m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agents
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: monitoring
  labels: {app: agents}
spec:
  selector: {matchLabels: {app: agents}}
  template:
    metadata: {labels: {app: agents}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: agents-b7x2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: monitoring
  labels: {app: agents}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: agents
      uid: 64e6ab1a-6a4d-5249-a660-4d806da617ca
      controller: true
spec:
  nodeName: work-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2200m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: agents-c7x2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: monitoring
  labels: {app: agents}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: agents
      uid: 64e6ab1a-6a4d-5249-a660-4d806da617ca
      controller: true
spec:
  nodeName: work-2
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2200m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
