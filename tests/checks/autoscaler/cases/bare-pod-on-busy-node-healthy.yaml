# now: 2026-07-02T18:00:00Z
# situation: A pod without a controller fills most of its node, which would stay anyway.
# expect: quiet
apiVersion: v1
kind: Node
metadata:
  name: burst-a1
  labels: {kubernetes.io/hostname: burst-a1, zone: a}
  creationTimestamp: '2026-06-30T18:00:00Z'
status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Node
metadata:
  name: durable
  labels: {kubernetes.io/hostname: durable, zone: a}
  creationTimestamp: '2026-06-30T18:00:00Z'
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
apiVersion: v1
kind: Pod
metadata: {name: cluster-autoscaler-0, namespace: kube-system, creationTimestamp: '2026-06-30T18:00:00Z'}
spec:
  containers:
    - name: cluster-autoscaler
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.3
      command: [./cluster-autoscaler]
status: {phase: Running}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
---
apiVersion: v1
kind: Pod
metadata: {name: app, namespace: default, labels: {app: app}, creationTimestamp: '2026-06-30T18:00:00Z'}
spec:
  containers: [{name: main, image: 'example.org/app:1', resources: {requests: {cpu: '3', memory: 100Mi}}}]
  nodeName: burst-a1
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
