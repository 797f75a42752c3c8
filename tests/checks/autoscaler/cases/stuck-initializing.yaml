# now: 2026-07-03T12:00:00Z
# situation: Every loop of the autoscaler fails, and its liveness probe restarts it each quarter hour. Each start rewrites the status as Initializing; it has not scaled anything for two days.
# expect: autoscaler_status_stale on ConfigMap/kube-system/cluster-autoscaler-status
# must-name: Initializing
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
  containerStatuses:
    - name: main
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.36.1
      imageID: ''
      ready: true
      restartCount: 185
      state: {running: {startedAt: '2026-07-03T11:52:05Z'}}
      lastState:
        terminated:
          reason: Error
          exitCode: 2
          startedAt: '2026-07-03T11:37:00Z'
          finishedAt: '2026-07-03T11:52:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, creationTimestamp: '2026-07-03T11:52:10Z', namespace: kube-system}
data:
  status: |
    time: 2026-07-03 11:52:10.123456789 +0000 UTC
    autoscalerStatus: Initializing
    nodeGroups: []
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
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
