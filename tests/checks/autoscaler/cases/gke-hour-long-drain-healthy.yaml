# now: 2026-07-03T12:00:00Z
# situation: GKE gives a pod up to an hour to stop during a scale-down. This one asked for an hour, and has ten minutes left.
# expect: quiet
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, creationTimestamp: '2026-06-30T12:00:00Z', namespace: kube-system}
data:
  status: |
    time: 2026-07-03 11:59:55.123456789 +0000 UTC
    autoscalerStatus: Running
    nodeGroups:
      - name: https://www.googleapis.com/compute/v1/projects/example/zones/zone-a/instanceGroups/gke-shop-web-1a2b3c4d-grp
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
  name: gke-shop-web-1a2b3c4d-x7k2
  creationTimestamp: '2026-06-30T12:00:00Z'
  labels: {kubernetes.io/hostname: gke-shop-web-1a2b3c4d-x7k2, cloud.google.com/gke-nodepool: web}
spec:
  providerID: gce://example/zone-a/gke-shop-web-1a2b3c4d-x7k2
  taints: [{key: ToBeDeletedByClusterAutoscaler, value: '1783077000', effect: NoSchedule}]
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-06-30T12:00:00Z'}]
  nodeInfo: {kubeletVersion: v1.34.1-gke.1000}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: app, creationTimestamp: '2026-06-30T12:00:00Z', namespace: apps, labels: {app: app}}
---
apiVersion: v1
kind: Pod
metadata:
  name: worker
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: apps
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: app
      uid: 0f0a5fa2-fa98-552e-ae56-f7498bbff9cd
      controller: true
  deletionTimestamp: '2026-07-03T12:10:00Z'
spec:
  nodeName: gke-shop-web-1a2b3c4d-x7k2
  containers: [{name: main, image: 'example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}]
  terminationGracePeriodSeconds: 3600
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
{apiVersion: policy/v1, kind: PodDisruptionBudgetList, items: []}
