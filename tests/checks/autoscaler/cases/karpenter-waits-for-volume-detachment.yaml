# now: 2026-07-03T12:00:00Z
# situation: The drain ended three hours ago and no pod is left. Karpenter waits for a volume to detach, as its NodeClaim says.
# expect: autoscaler_removal_stuck on Node/k1
# must-name: VolumeAttachment
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default, creationTimestamp: '2026-05-04T12:00:00Z'}
spec:
  template: {spec: {expireAfter: 720h}}
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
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
  name: k1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels:
    kubernetes.io/hostname: k1
    karpenter.sh/nodepool: default
    karpenter.sh/initialized: 'true'
    karpenter.sh/registered: 'true'
  deletionTimestamp: '2026-07-03T09:00:00Z'
  finalizers: [karpenter.sh/termination]
spec: {providerID: 'aws:///zone-a/i-k1', taints: [{key: karpenter.sh/disrupted, effect: NoSchedule}]}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: claim-k1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {karpenter.sh/nodepool: default}
status:
  nodeName: k1
  providerID: aws:///zone-a/i-k1
  conditions:
    - {type: Drained, status: 'True', lastTransitionTime: '2026-07-03T09:00:00Z'}
    - type: VolumesDetached
      status: Unknown
      lastTransitionTime: '2026-07-03T09:00:00Z'
      reason: AwaitingVolumeDetachment
---
{apiVersion: v1, kind: PodList, items: []}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
{apiVersion: v1, kind: ConfigMapList, items: []}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: csi-1, creationTimestamp: '2026-06-30T12:00:00Z'}
spec: {attacher: disk.example.org, nodeName: k1, source: {persistentVolumeName: data}}
status: {attached: true}
