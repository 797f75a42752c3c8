# now: 2026-07-03T12:00:00Z
# situation: A budget keeps an idle node in an AKS pool of the type VirtualMachines, whose group is named by pool and size.
# expect: autoscaler_node_unremovable:pdb on Node/aks-web-12345678-vms1
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, creationTimestamp: '2026-06-30T12:00:00Z', namespace: kube-system}
data:
  status: |
    time: 2026-07-03 11:59:55.123456789 +0000 UTC
    autoscalerStatus: Running
    nodeGroups:
      - name: web/Standard_D4s_v5
        health:
          nodeCounts: {registered: {total: 2, ready: 2, notStarted: 0}}
          cloudProviderTarget: 2
          minSize: 0
          maxSize: 10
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
  name: aks-web-12345678-vms1
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels:
    kubernetes.io/hostname: aks-web-12345678-vms1
    kubernetes.azure.com/agentpool: web
    kubernetes.azure.com/cluster: mc_example
    node.kubernetes.io/instance-type: Standard_D4s_v5
spec:
  providerID: azure:///subscriptions/0/resourceGroups/mc_example/providers/Microsoft.Compute/virtualMachines/aks-web-12345678-vms1
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
  nodeInfo: {kubeletVersion: v1.34.1}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: app, creationTimestamp: '2026-06-30T12:00:00Z', namespace: apps, labels: {app: app}}
---
apiVersion: v1
kind: Pod
metadata:
  name: db
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: apps
  labels: {app: db}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: app
      uid: 0f0a5fa2-fa98-552e-ae56-f7498bbff9cd
      controller: true
spec:
  nodeName: aks-web-12345678-vms1
  containers: [{name: main, image: 'example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}]
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db, creationTimestamp: '2026-07-02T12:00:00Z', namespace: apps}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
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
