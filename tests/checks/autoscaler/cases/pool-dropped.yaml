# now: 2026-07-03T12:00:00Z
# situation: The pool burst-small was taken out of the autoscaler's flags 47 days ago. One of its nodes still runs, empty, and no group owns it.
# expect: autoscaler_node_abandoned:pool_dropped on Node/burst-small-3fa92c07d1e54b68
# must-name: burst-small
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
      command: [./cluster-autoscaler, --cloud-provider=hetzner, '--nodes=0:5:cx43:fsn1:burst-large']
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
      - name: burst-large
        health:
          nodeCounts: {registered: {total: 1, ready: 1, notStarted: 0}}
          cloudProviderTarget: 1
          minSize: 0
          maxSize: 5
---
apiVersion: v1
kind: Node
metadata:
  name: system-1
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels: {kubernetes.io/hostname: system-1}
spec: {providerID: 'hcloud://771'}
status:
  allocatable: {cpu: '8', memory: 32Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: burst-large-7be01d44a9c2f350
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels: {kubernetes.io/hostname: burst-large-7be01d44a9c2f350}
spec: {providerID: 'hcloud://2285'}
status:
  allocatable: {cpu: '8', memory: 32Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: burst-small-3fa92c07d1e54b68
  creationTimestamp: '2026-05-14T12:00:00Z'
  labels: {kubernetes.io/hostname: burst-small-3fa92c07d1e54b68}
spec: {providerID: 'hcloud://2309'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-05-14T12:00:00Z'}]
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
  nodeName: burst-large-7be01d44a9c2f350
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: '6', memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: cni, creationTimestamp: '2026-05-04T12:00:00Z', namespace: kube-system, labels: {app: cni}}
spec:
  selector: {matchLabels: {app: cni}}
  template:
    metadata: {labels: {app: cni}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: cni-b7x2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: kube-system
  labels: {app: cni}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: cni
      uid: ccf269d7-bbf2-5911-907f-9f63ec749e7f
      controller: true
spec:
  nodeName: burst-small-3fa92c07d1e54b68
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
