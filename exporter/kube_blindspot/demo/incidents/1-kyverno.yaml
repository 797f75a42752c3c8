# A policy should have emptied Longhorn's autoscaled nodes. It has two blockers, its companion
# shares one of them, and the policy on Deployments works.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kyverno-background-controller
  namespace: kyverno
  labels: {app.kubernetes.io/component: background-controller}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: background-controller}
  template:
    metadata:
      labels: {app.kubernetes.io/component: background-controller}
      annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "true"}
    spec:
      serviceAccountName: kyverno-background-controller
      containers:
        - name: controller
          image: example.org/kyverno/background-controller:v1.18.1
          env: [{name: INIT_CONFIG, value: kyverno}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kyverno
  namespace: kyverno
  labels: {helm.toolkit.fluxcd.io/name: kyverno, helm.toolkit.fluxcd.io/namespace: flux-system}
data:
  resourceFilters: "[Event,*,*] [*/*,kube-system,*] [Node,*,*] [Node/?*,*,*] [ReplicaSet,*,*]"
---
apiVersion: kyverno.io/v2
kind: UpdateRequestList
items: []
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: drain-storage
  creationTimestamp: "2026-07-01T14:00:00Z"
  labels:
    kustomize.toolkit.fluxcd.io/name: policies
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  rules:
    - name: empty-autoscaled-nodes
      match:
        any:
          - resources:
              kinds: [longhorn.io/v1beta2/Node]
              names: [autoscale-*]
              operations: [CREATE]
      mutate:
        mutateExistingOnPolicyUpdate: true
        targets:
          - apiVersion: longhorn.io/v1beta2
            kind: Node
            namespace: longhorn-system
            name: "{{ request.object.metadata.name }}"
        patchStrategicMerge:
          spec: {allowScheduling: false, evictionRequested: true}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: no-storage-on-new-nodes, creationTimestamp: "2026-06-28T10:00:00Z"}
spec:
  rules:
    - name: disable-scheduling
      match:
        any:
          - resources: {kinds: [longhorn.io/v1beta2/Node], names: [autoscale-*]}
      mutate:
        patchStrategicMerge:
          spec: {allowScheduling: false}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: evictable-controllers, creationTimestamp: "2026-06-28T10:00:00Z"}
spec:
  rules:
    - name: annotate-pods
      match:
        any:
          - resources: {kinds: [Deployment], names: ["*-background-controller"]}
      mutate:
        mutateExistingOnPolicyUpdate: true
        targets:
          - apiVersion: apps/v1
            kind: Deployment
            namespace: "{{ request.object.metadata.namespace }}"
            name: "{{ request.object.metadata.name }}"
        patchStrategicMerge:
          spec:
            template:
              metadata:
                annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "true"}
