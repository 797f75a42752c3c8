# now: 2026-07-03T12:00:00Z
# situation: A Karpenter node joined fifty seconds ago and still has its start-up taint.
# expect: quiet
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general, creationTimestamp: '2026-04-04T12:00:00Z'}
spec:
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: []
      expireAfter: Never
      startupTaints: [{key: efs.csi.aws.com/agent-not-ready, effect: NoExecute}]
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
  name: burst-1
  creationTimestamp: '2026-07-03T11:59:10Z'
  labels: {kubernetes.io/hostname: burst-1, karpenter.sh/nodepool: general, karpenter.sh/registered: 'true'}
  finalizers: [karpenter.sh/termination]
spec:
  providerID: aws:///eu-west-1a/i-072c70bdd3a155cfe
  taints: [{key: efs.csi.aws.com/agent-not-ready, effect: NoExecute}]
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-07-03T11:59:10Z'}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: general-11111
  creationTimestamp: '2026-07-03T11:58:40Z'
  labels: {karpenter.sh/nodepool: general}
  finalizers: [karpenter.sh/termination]
spec:
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
  requirements: []
  startupTaints: [{key: efs.csi.aws.com/agent-not-ready, effect: NoExecute}]
status:
  nodeName: burst-1
  providerID: aws:///eu-west-1a/i-072c70bdd3a155cfe
  conditions:
    - type: Launched
      status: 'True'
      lastTransitionTime: '2026-07-03T11:59:10Z'
      reason: Launched
      message: ''
    - type: Registered
      status: 'True'
      lastTransitionTime: '2026-07-03T11:59:10Z'
      reason: Registered
      message: ''
    - type: Initialized
      status: Unknown
      lastTransitionTime: '2026-07-03T11:59:10Z'
      reason: StartupTaintsExist
      message: ''
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: efs-csi-node
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: kube-system
  labels: {app: efs-csi-node}
spec:
  selector: {matchLabels: {app: efs-csi-node}}
  template:
    metadata: {labels: {app: efs-csi-node}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}], tolerations: [{operator: Exists}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: efs-csi-node-b7x2p
  creationTimestamp: '2026-07-03T11:59:15Z'
  namespace: kube-system
  labels: {app: efs-csi-node}
  ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: efs-csi-node
      uid: 0fb45468-9a22-5612-a5d4-0c156eba2017
      controller: true
spec:
  nodeName: burst-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
  tolerations: [{operator: Exists}]
status:
  phase: Running
  startTime: '2026-07-03T11:59:15Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-03T11:59:15Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-03T11:59:15Z'}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeList, items: []}
---
{apiVersion: v1, kind: PersistentVolumeClaimList, items: []}
