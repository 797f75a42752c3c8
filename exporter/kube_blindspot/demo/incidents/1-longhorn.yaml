# Longhorn gave every autoscaled node a disk and filled it. One volume has no other copy.
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: worker-one
  namespace: longhorn-system
  creationTimestamp: "2026-03-10T09:05:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: worker-two
  namespace: longhorn-system
  creationTimestamp: "2026-03-10T09:05:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: worker-three
  namespace: longhorn-system
  creationTimestamp: "2026-03-10T09:05:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: autoscale-1f6c0a9d
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T09:12:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: autoscale-3b82e7c4
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T09:40:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: autoscale-58d1f3ab
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T11:05:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: autoscale-7e49c2d0
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T11:31:00Z"
spec:
  allowScheduling: true
  evictionRequested: false
  disks:
    default-disk: {path: /var/lib/longhorn, allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: pvc-orders, namespace: longhorn-system}
spec: {numberOfReplicas: 2}
status:
  kubernetesStatus: {namespace: shop, pvcName: data-orders-0}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata:
  name: pvc-orders-r-a1
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T10:02:00Z"
spec: {volumeName: pvc-orders, nodeID: autoscale-1f6c0a9d, active: true, healthyAt: "2026-07-01T10:02:00Z"}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata:
  name: pvc-orders-r-b2
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T10:02:00Z"
spec: {volumeName: pvc-orders, nodeID: autoscale-3b82e7c4, active: true, healthyAt: "2026-07-01T10:02:00Z"}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: pvc-search, namespace: longhorn-system}
spec: {numberOfReplicas: 2}
status:
  kubernetesStatus: {namespace: shop, pvcName: data-search-0}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata:
  name: pvc-search-r-c3
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T12:15:00Z"
spec: {volumeName: pvc-search, nodeID: autoscale-58d1f3ab, active: true, healthyAt: "2026-07-01T12:15:00Z"}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata:
  name: pvc-search-r-d4
  namespace: longhorn-system
  creationTimestamp: "2026-05-04T07:30:00Z"
spec: {volumeName: pvc-search, nodeID: worker-two, active: true, healthyAt: "2026-05-04T07:30:00Z"}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: pvc-media, namespace: longhorn-system}
spec: {numberOfReplicas: 2}
status:
  kubernetesStatus: {namespace: shop, pvcName: media}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata:
  name: pvc-media-r-e5
  namespace: longhorn-system
  creationTimestamp: "2026-07-01T12:48:00Z"
spec: {volumeName: pvc-media, nodeID: autoscale-7e49c2d0, active: true, healthyAt: "2026-07-01T12:48:00Z"}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata:
  name: pvc-media-r-f6
  namespace: longhorn-system
  creationTimestamp: "2026-05-04T07:30:00Z"
spec: {volumeName: pvc-media, nodeID: worker-three, active: true, healthyAt: "2026-05-04T07:30:00Z"}
