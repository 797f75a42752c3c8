# now: 2026-07-02T18:00:00Z
# situation: The filter for Nodes hides Longhorn's, but someone has already patched the only target.
# checks: longhorn
# expect: quiet
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: drain-storage, creationTimestamp: "2026-07-01T14:00:00Z"}
spec:
  rules:
    - name: stop-scheduling
      match:
        any:
          - resources: {kinds: [longhorn.io/v1beta2/Node], names: [burst-*]}
      mutate:
        mutateExistingOnPolicyUpdate: true
        targets:
          - apiVersion: longhorn.io/v1beta2
            kind: Node
            namespace: longhorn-system
            name: "{{ request.object.metadata.name }}"
        patchStrategicMerge:
          spec: {allowScheduling: false}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kyverno-background-controller
  namespace: kyverno
  labels: {app.kubernetes.io/component: background-controller}
spec:
  template:
    spec:
      containers: [{name: controller, image: "example.org/kyverno/background-controller:v1.18.1"}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kyverno, namespace: kyverno}
data: {resourceFilters: "[Event,*,*] [Node,*,*]"}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: burst-1, namespace: longhorn-system, creationTimestamp: "2026-07-01T15:00:00Z"}
spec:
  allowScheduling: false
  disks:
    default: {allowScheduling: true}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: worker-1, namespace: longhorn-system}
spec:
  allowScheduling: true
  disks:
    default: {allowScheduling: true}
---
{apiVersion: v1, kind: Node, metadata: {name: burst-1, labels: {karpenter.sh/nodepool: burst}}}
---
{apiVersion: v1, kind: Node, metadata: {name: worker-1}}
