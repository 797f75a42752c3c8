# now: 2026-07-03T12:00:00Z
# situation: A Lease was released when its controller was uninstalled. Only an unrelated application runs in the namespace.
# expect: quiet
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: checks
  labels: {app: web, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: web
      uid: e58710f6-884b-5765-b2fe-f319644c4c23
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: web-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: checks
  labels: {app: web, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: web-6d9f7c8b54
      uid: c9cd92c6-55f8-5d35-b631-52cb2718737b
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
apiVersion: v1
kind: Pod
metadata:
  name: web-6d9f7c8b54-x9m4t
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: checks
  labels: {app: web, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: web-6d9f7c8b54
      uid: c9cd92c6-55f8-5d35-b631-52cb2718737b
      controller: true
spec:
  nodeName: worker-2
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
metadata: {name: checker, creationTimestamp: '2026-05-04T12:00:00Z', namespace: checks}
spec:
  holderIdentity: ''
  leaseDurationSeconds: 1
  leaseTransitions: 3
  acquireTime: '2026-07-03T06:00:00.000000Z'
  renewTime: '2026-07-03T06:00:00.000000Z'
