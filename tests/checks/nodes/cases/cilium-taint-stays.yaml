# now: 2026-07-03T12:00:00Z
# situation: Cilium's start-up taint was added to a running node. The agent there has been Ready for days and clears the taint only when it starts, so the node takes no pods.
# expect: node_never_usable:startup_taint on Node/work-1
# must-name: node.cilium.io/agent-not-ready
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
          nodeCounts: {registered: {total: 1, ready: 1, notStarted: 0}}
          cloudProviderTarget: 1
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
spec:
  providerID: aws:///eu-west-1a/i-0068b010bde0b5236
  taints: [{key: node.cilium.io/agent-not-ready, value: 'true', effect: NoSchedule}]
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-13T12:00:00Z'}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: cilium
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: kube-system
  labels: {app: cilium}
spec:
  selector: {matchLabels: {app: cilium}}
  template:
    metadata: {labels: {app: cilium}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: cilium-b7x2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: kube-system
  labels: {app: cilium}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: cilium
      uid: 1f582952-59bf-5143-bd04-e19b0438a8b2
      controller: true
spec:
  nodeName: work-1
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
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
---
{apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRuleList, items: []}
