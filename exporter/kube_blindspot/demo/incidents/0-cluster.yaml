# The made-up cluster in which the incidents happen: three fixed workers, and a Hetzner pool that
# Cluster Autoscaler has grown to five nodes.
apiVersion: v1
kind: Node
metadata:
  name: worker-one
  creationTimestamp: "2026-03-10T09:00:00Z"
  labels: {kubernetes.io/hostname: worker-one, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://1001"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-03-10T09:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-two
  creationTimestamp: "2026-03-10T09:00:00Z"
  labels: {kubernetes.io/hostname: worker-two, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://1002"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-03-10T09:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: worker-three
  creationTimestamp: "2026-03-10T09:00:00Z"
  labels: {kubernetes.io/hostname: worker-three, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://1003"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-03-10T09:00:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-1f6c0a9d
  creationTimestamp: "2026-07-01T09:12:00Z"
  labels: {kubernetes.io/hostname: autoscale-1f6c0a9d, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://2001"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-07-01T09:12:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-3b82e7c4
  creationTimestamp: "2026-07-01T09:40:00Z"
  labels: {kubernetes.io/hostname: autoscale-3b82e7c4, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://2002"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-07-01T09:40:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-58d1f3ab
  creationTimestamp: "2026-07-01T11:05:00Z"
  labels: {kubernetes.io/hostname: autoscale-58d1f3ab, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://2003"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-07-01T11:05:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-7e49c2d0
  creationTimestamp: "2026-07-01T11:31:00Z"
  labels: {kubernetes.io/hostname: autoscale-7e49c2d0, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://2004"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-07-01T11:31:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: autoscale-9a05d6e1
  creationTimestamp: "2026-06-23T06:20:00Z"
  labels: {kubernetes.io/hostname: autoscale-9a05d6e1, node.kubernetes.io/instance-type: cx33}
spec: {providerID: "hcloud://2005"}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-06-23T06:20:00Z"}
---
apiVersion: v1
kind: Pod
metadata:
  name: cluster-autoscaler-6d8f7c9b5-k2x4q
  namespace: kube-system
  creationTimestamp: "2026-06-20T08:00:00Z"
spec:
  nodeName: worker-one
  containers:
    - name: cluster-autoscaler
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.3
      command: [./cluster-autoscaler, --cloud-provider=hetzner, "--nodes=0:10:cx33:fsn1:autoscale"]
status: {phase: Running}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cluster-autoscaler-status
  namespace: kube-system
  annotations:
    cluster-autoscaler.kubernetes.io/last-updated: 2026-07-02 17:59:55.204 +0000 UTC
data:
  status: |
    time: 2026-07-02 17:59:55.204 +0000 UTC
    autoscalerStatus: Running
    clusterWide:
      health: {status: Healthy}
    nodeGroups:
      - name: autoscale
        health:
          status: Healthy
          nodeCounts: {registered: {total: 5, ready: 5}}
          cloudProviderTarget: 5
          minSize: 0
          maxSize: 10
