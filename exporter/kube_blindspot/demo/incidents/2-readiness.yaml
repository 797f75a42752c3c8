# A rule keeps pods off GPU nodes until their driver is ready. gpu-one is healthy. gpu-two lost its
# label while it was tainted, and gpu-three was deleted; the rule's status still lists both.
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: gpu-driver
  creationTimestamp: "2026-06-24T10:00:00Z"
  generation: 1
  finalizers: [readiness.node.x-k8s.io/cleanup-taints]
spec:
  enforcementMode: continuous
  nodeSelector:
    matchLabels: {example.org/accelerator: gpu}
  conditions:
    - {type: example.org/DriverReady, requiredStatus: "True"}
  taint: {key: readiness.k8s.io/gpu-driver, effect: NoSchedule}
status:
  observedGeneration: 1
  appliedNodes: [gpu-one, gpu-two, gpu-three]
  failedNodes:
    - nodeName: gpu-three
      reason: EvaluationError
      message: 'failed to add taint: nodes "gpu-three" not found'
      lastEvaluationTime: "2026-07-01T16:20:00Z"
  nodeEvaluations:
    - nodeName: gpu-one
      taintStatus: Absent
      lastEvaluationTime: "2026-06-24T10:00:01Z"
      conditionResults:
        - {type: example.org/DriverReady, currentStatus: "True", requiredStatus: "True"}
    - nodeName: gpu-two
      taintStatus: Present
      lastEvaluationTime: "2026-07-02T08:30:01Z"
      conditionResults:
        - {type: example.org/DriverReady, currentStatus: "False", requiredStatus: "True"}
    - nodeName: gpu-three
      taintStatus: Absent
      lastEvaluationTime: "2026-06-24T10:00:01Z"
      conditionResults:
        - {type: example.org/DriverReady, currentStatus: "True", requiredStatus: "True"}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-one
  creationTimestamp: "2026-06-20T09:00:00Z"
  labels: {kubernetes.io/hostname: gpu-one, example.org/accelerator: gpu}
spec:
  taints:
    - {key: example.org/gpu-only, effect: NoSchedule}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-06-20T09:00:00Z"}
    - {type: example.org/DriverReady, status: "True", lastTransitionTime: "2026-06-20T09:04:00Z"}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-two
  creationTimestamp: "2026-06-20T09:00:00Z"
  labels: {kubernetes.io/hostname: gpu-two}
spec:
  taints:
    - {key: example.org/gpu-only, effect: NoSchedule}
    - {key: readiness.k8s.io/gpu-driver, effect: NoSchedule}
status:
  allocatable: {cpu: "4", memory: 7600Mi, pods: "110"}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-06-20T09:00:00Z"}
    - {type: example.org/DriverReady, status: "True", lastTransitionTime: "2026-07-02T09:10:00Z"}
