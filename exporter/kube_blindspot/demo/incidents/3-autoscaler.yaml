# Longhorn's instance manager and its budget keep every autoscaled node. The first node holds no
# replica and has run nothing else for nine days; the other four hold the replicas of incident 1.
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-9a05d6e1
  namespace: longhorn-system
  creationTimestamp: "2026-06-23T06:22:00Z"
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-9a05d6e1}
  ownerReferences:
    - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-9a05d6e1, uid: im-9a05d6e1, controller: true}
spec:
  nodeName: autoscale-9a05d6e1
  containers:
    - {name: instance-manager, image: "longhornio/longhorn-instance-manager:v1.12.1", resources: {requests: {cpu: 480m}}}
  volumes: [{name: host, hostPath: {path: /}}]
status: {phase: Running}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: instance-manager-9a05d6e1
  namespace: longhorn-system
  creationTimestamp: "2026-06-23T06:22:00Z"
spec:
  minAvailable: 1
  selector:
    matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-9a05d6e1}
status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-1f6c0a9d
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T09:14:00Z"
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-1f6c0a9d}
  ownerReferences:
    - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-1f6c0a9d, uid: im-1f6c0a9d, controller: true}
spec:
  nodeName: autoscale-1f6c0a9d
  containers:
    - {name: instance-manager, image: "longhornio/longhorn-instance-manager:v1.12.1", resources: {requests: {cpu: 480m}}}
  volumes: [{name: host, hostPath: {path: /}}]
status: {phase: Running}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: instance-manager-1f6c0a9d
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T09:14:00Z"
spec:
  minAvailable: 1
  selector:
    matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-1f6c0a9d}
status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-3b82e7c4
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T09:42:00Z"
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-3b82e7c4}
  ownerReferences:
    - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-3b82e7c4, uid: im-3b82e7c4, controller: true}
spec:
  nodeName: autoscale-3b82e7c4
  containers:
    - {name: instance-manager, image: "longhornio/longhorn-instance-manager:v1.12.1", resources: {requests: {cpu: 480m}}}
  volumes: [{name: host, hostPath: {path: /}}]
status: {phase: Running}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: instance-manager-3b82e7c4
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T09:42:00Z"
spec:
  minAvailable: 1
  selector:
    matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-3b82e7c4}
status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-58d1f3ab
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T11:07:00Z"
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-58d1f3ab}
  ownerReferences:
    - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-58d1f3ab, uid: im-58d1f3ab, controller: true}
spec:
  nodeName: autoscale-58d1f3ab
  containers:
    - {name: instance-manager, image: "longhornio/longhorn-instance-manager:v1.12.1", resources: {requests: {cpu: 480m}}}
  volumes: [{name: host, hostPath: {path: /}}]
status: {phase: Running}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: instance-manager-58d1f3ab
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T11:07:00Z"
spec:
  minAvailable: 1
  selector:
    matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-58d1f3ab}
status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: instance-manager-7e49c2d0
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T11:33:00Z"
  labels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-7e49c2d0}
  ownerReferences:
    - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, name: instance-manager-7e49c2d0, uid: im-7e49c2d0, controller: true}
spec:
  nodeName: autoscale-7e49c2d0
  containers:
    - {name: instance-manager, image: "longhornio/longhorn-instance-manager:v1.12.1", resources: {requests: {cpu: 480m}}}
  volumes: [{name: host, hostPath: {path: /}}]
status: {phase: Running}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: instance-manager-7e49c2d0
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T11:33:00Z"
spec:
  minAvailable: 1
  selector:
    matchLabels: {longhorn.io/component: instance-manager, longhorn.io/node: autoscale-7e49c2d0}
status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
