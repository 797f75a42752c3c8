# now: 2026-07-03T12:00:00Z
# situation: An almost empty autoscaled node holds one small pod, marked safe to evict, whose local PersistentVolume is tied to that node. The autoscaler finds no other place for it, ever.
# expect: autoscaler_node_unremovable on Node/work-1
# must-name: local-pv-1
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
          nodeCounts: {registered: {total: 2, ready: 2, notStarted: 0}}
          cloudProviderTarget: 2
          minSize: 1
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
spec: {providerID: 'aws:///eu-west-1a/i-0068b010bde0b5236'}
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
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 2500m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache, creationTimestamp: '2026-06-30T12:00:00Z', namespace: shop, labels: {app: cache}}
spec:
  selector: {matchLabels: {app: cache}}
  template: {metadata: {labels: {app: cache}}, spec: {containers: [{name: main, image: 'example.org/app:1'}]}}
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: cache-0
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: shop
  labels: {app: cache}
  annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'true'}
  ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: cache
      uid: 06655b06-e58d-53f6-bf93-248d8ed3ec62
      controller: true
spec:
  nodeName: work-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data-cache-0}}]
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-pv-1, creationTimestamp: '2026-06-30T12:00:00Z'}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk0}
  claimRef: {kind: PersistentVolumeClaim, namespace: shop, name: data-cache-0}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [work-1]}]}]
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-cache-0, creationTimestamp: '2026-06-30T12:00:00Z', namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: local-pv-1}
status: {phase: Bound}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
