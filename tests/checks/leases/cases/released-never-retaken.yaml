# now: 2026-07-03T12:00:00Z
# situation: After one failed renewal the leader released its Lease, and no replica ever campaigns again. Both pods have stayed Ready for six hours without a leader.
# expect: lease_leaderless:not_renewed on Lease/checks/checker
# must-name: checker-6d9f7c8b54
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checker-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: checks
  labels: {app: checker, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: checker
      uid: ed4ee558-f453-530b-9670-5c88570d794f
      controller: true
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checker
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: checks
  labels: {app: checker}
spec:
  selector: {matchLabels: {app: checker}}
  template:
    metadata: {labels: {app: checker}}
    spec: {containers: [{name: main, image: 'registry.example.org/app:1'}]}
  replicas: 2
---
apiVersion: v1
kind: Pod
metadata:
  name: checker-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: checks
  labels: {app: checker, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checker-6d9f7c8b54
      uid: 576de580-b609-519e-b5a6-cfb0bd44aadd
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
  name: checker-6d9f7c8b54-x9m4t
  creationTimestamp: '2026-06-23T12:00:00Z'
  namespace: checks
  labels: {app: checker, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: checker-6d9f7c8b54
      uid: 576de580-b609-519e-b5a6-cfb0bd44aadd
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
