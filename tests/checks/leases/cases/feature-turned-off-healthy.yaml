# now: 2026-07-03T12:00:00Z
# situation: An optional reconciler was turned off and the controller's pod deleted. The new pod renews the remaining Lease; the unused one still names the old pod.
# expect: quiet
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: controller-6d9f7c8b54
  creationTimestamp: '2026-06-03T12:00:00Z'
  namespace: serving
  labels: {app: controller, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: controller
      uid: 54ac4738-5de2-54db-947b-24e7a179ab5c
      controller: true
---
apiVersion: v1
kind: Pod
metadata:
  name: controller-6d9f7c8b54-b7k2p
  creationTimestamp: '2026-07-01T12:00:00Z'
  namespace: serving
  labels: {app: controller, pod-template-hash: 6d9f7c8b54}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: controller-6d9f7c8b54
      uid: a2e0657b-71d5-5e2f-8b6e-d0d7b2c1ac47
      controller: true
spec:
  nodeName: worker-1
  containers:
    - {name: main, image: 'registry.example.org/app:1', resources: {requests: {cpu: 100m, memory: 64Mi}}}
status:
  phase: Running
  startTime: '2026-07-01T12:00:00Z'
  conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: controller.routes.00-of-01, creationTimestamp: '2026-05-04T12:00:00Z', namespace: serving}
spec:
  holderIdentity: controller-6d9f7c8b54-b7k2p_6f1c2c0e-3b1a-4d5e-9a77-0c8f6b1d2e3f
  leaseDurationSeconds: 60
  leaseTransitions: 3
  acquireTime: '2026-07-01T12:01:10.000000Z'
  renewTime: '2026-07-03T11:59:59.000000Z'
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: controller.certificates.00-of-01
  creationTimestamp: '2026-05-04T12:00:00Z'
  namespace: serving
spec:
  holderIdentity: controller-6d9f7c8b54-h4n6r_6f1c2c0e-3b1a-4d5e-9a77-0c8f6b1d2e3f
  leaseDurationSeconds: 60
  leaseTransitions: 3
  acquireTime: '2026-06-13T12:00:00.000000Z'
  renewTime: '2026-07-01T11:59:40.000000Z'
