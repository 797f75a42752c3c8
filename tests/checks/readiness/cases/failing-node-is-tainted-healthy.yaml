# now: 2026-07-02T18:00:00Z
# situation: A node fails its rule and has the taint, as it should.
# expect: quiet
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata: {name: network, creationTimestamp: '2026-06-30T18:00:00Z', generation: 1}
spec:
  conditions: [{type: example.org/NetworkReady, requiredStatus: 'True'}]
  enforcementMode: continuous
  taint: {key: readiness.k8s.io/network, effect: NoSchedule}
  nodeSelector: {matchLabels: {example.org/gated: network}}
status: {observedGeneration: 1}
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {example.org/gated: network}, creationTimestamp: '2026-06-30T18:00:00Z'}
status:
  allocatable: {cpu: '4', memory: 8Gi, pods: '110'}
  conditions: [{type: example.org/NetworkReady, status: 'False', lastTransitionTime: '2026-07-02T17:00:00Z'}]
spec: {taints: [{key: readiness.k8s.io/network, effect: NoSchedule}]}
