# now: 2026-07-03T12:00:00Z
# situation: A NodePool removes only empty nodes. One node has run nothing but Longhorn's instance manager for two days. That pod is no DaemonSet's, so the node never counts as empty.
# expect: autoscaler_node_unremovable on Node/k1
# must-name: instance-manager-9c1e
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default, creationTimestamp: '2026-05-04T12:00:00Z'}
spec:
  template: {spec: {expireAfter: 720h}}
  disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 1m, budgets: [{nodes: 10%}]}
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
spec: {providerID: 'aws:///zone-a/i-k1'}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-9c1e
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: longhorn-system
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: k1}
  ownerReferences:
    - apiVersion: longhorn.io/v1beta2
      kind: InstanceManager
      name: instance-manager-9c1e
      uid: 766d40f3-f35c-56e3-ab72-e3b5af47579d
      controller: true
spec:
  nodeName: k1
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
  selector: {matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: k1}}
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
---
{apiVersion: longhorn.io/v1beta2, kind: ReplicaList, items: []}
---
{apiVersion: v1, kind: ConfigMapList, items: []}
