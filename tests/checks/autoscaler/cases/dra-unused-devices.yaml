# now: 2026-07-03T12:00:00Z
# situation: A node that has run only DaemonSet pods for ten days publishes DRA devices that nobody claims. The autoscaler scores it as full and never marks it for removal.
# expect: autoscaler_node_unremovable:unused_devices on Node/gpu-7c9d-k2x4p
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
      command: [./cluster-autoscaler, --cloud-provider=clusterapi]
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
      - name: MachineDeployment/fleet/gpu
        health:
          nodeCounts: {registered: {total: 1, ready: 1, notStarted: 0}}
          cloudProviderTarget: 1
          minSize: 0
          maxSize: 4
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
  name: gpu-7c9d-k2x4p
  creationTimestamp: '2026-06-13T12:00:00Z'
  labels: {kubernetes.io/hostname: gpu-7c9d-k2x4p}
  annotations:
    cluster.x-k8s.io/machine: gpu-7c9d-k2x4p
    cluster.x-k8s.io/cluster-namespace: fleet
    cluster.x-k8s.io/owner-kind: MachineSet
    cluster.x-k8s.io/owner-name: gpu-7c9d
spec: {providerID: 'vsphere://4201'}
status:
  allocatable: {cpu: '16', memory: 64Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: device-driver
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: kube-system
  labels: {app: device-driver}
spec:
  selector: {matchLabels: {app: device-driver}}
  template:
    metadata: {labels: {app: device-driver}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: device-driver-b7x2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: kube-system
  labels: {app: device-driver}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: device-driver
      uid: 807cf4b4-49f1-5eeb-942c-157f7d76e1ac
      controller: true
spec:
  nodeName: gpu-7c9d-k2x4p
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpu-7c9d-k2x4p-dev, creationTimestamp: '2026-06-30T12:00:00Z'}
spec:
  driver: gpu.example.org
  nodeName: gpu-7c9d-k2x4p
  pool: {name: gpu-7c9d-k2x4p, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0}]
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaimList, items: []}
