# now: 2026-07-03T12:00:00Z
# situation: A single ingress controller lost its Lease during an API outage and does not campaign again. It still runs, and the Lease still names it.
# expect: lease_leaderless:not_renewed on Lease/edge/ingress-leader
# must-name: ingress-6d9f7c8b54-b7k2p
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: ingress-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: edge
  labels: {app: ingress, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: ingress
      uid: b404fa36-7226-5f17-8928-d17a321092ac
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: ingress-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: edge
  labels: {app: ingress, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: ingress-6d9f7c8b54
      uid: ae8f8f3d-e2a9-58ed-a3c7-054cbdd144ef
      controller: true
spec:
  nodeName: worker-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-06-23T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-06-23T12:00:00Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: ingress-leader, creationTimestamp: '2026-05-04T12:00:00Z', namespace: edge}
spec:
  holderIdentity: ingress-6d9f7c8b54-b7k2p
  leaseDurationSeconds: 30
  leaseTransitions: 3
  acquireTime: '2026-06-23T12:00:00.000000Z'
  renewTime: '2026-07-03T06:00:00.000000Z'
