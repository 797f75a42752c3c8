# now: 2026-07-02T18:00:00Z
# situation: The autoscaled node runs Longhorn, but has no disk for replicas.
# expect: quiet
apiVersion: v1
kind: Node
metadata: {name: burst-a1, creationTimestamp: '2026-06-30T18:00:00Z'}
status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Node
metadata: {name: durable, creationTimestamp: '2026-06-30T18:00:00Z'}
status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system, creationTimestamp: '2026-06-30T18:00:00Z'}
data:
  status: |
    autoscalerStatus: Running
    nodeGroups:
    - health:
        cloudProviderTarget: 3
        maxSize: 10
        minSize: 0
        nodeCounts:
          registered:
            ready: 3
            total: 3
        status: Healthy
      name: burst
    time: 2026-07-02 17:59:55.546750398 +0000 UTC
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: durable, namespace: longhorn-system, creationTimestamp: '2026-06-30T18:00:00Z'}
spec: {allowScheduling: true, disks: {default: {allowScheduling: true}}}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: burst-a1, namespace: longhorn-system, creationTimestamp: '2026-06-30T18:00:00Z'}
spec: {allowScheduling: true, disks: {}}
