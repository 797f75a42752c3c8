# now: 2026-07-03T12:00:00Z
# situation: A new cluster has its policies but no application yet. Every Deployment is in kube-system or Kyverno's namespace, hidden on purpose by the default filters.
# expect: quiet
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: copy-owner, creationTimestamp: '2026-06-01T00:00:00Z'}
spec:
  rules:
    - name: to-twin
      match: {any: [{resources: {kinds: [Deployment]}}]}
      preconditions:
        all: [{key: '{{ request.object.metadata.labels.owner || '''' }}', operator: NotEquals, value: ''}]
      mutate:
        mutateExistingOnPolicyUpdate: true
        targets:
          - apiVersion: apps/v1
            kind: Deployment
            name: '{{ request.object.metadata.name }}-twin'
            namespace: '{{ request.object.metadata.namespace || ''default'' }}'
        patchStrategicMerge: {metadata: {labels: {owner: '{{ request.object.metadata.labels.owner }}'}}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kyverno-background-controller
  namespace: kyverno
  labels: {app.kubernetes.io/component: background-controller}
  creationTimestamp: '2026-06-01T00:00:00Z'
spec:
  replicas: 1
  selector: {matchLabels: {app.kubernetes.io/component: background-controller}}
  template:
    metadata: {labels: {app.kubernetes.io/component: background-controller}}
    spec: {containers: [{name: main, image: 'example.org/kyverno/background-controller:v1.18.1'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: coredns
  namespace: kube-system
  labels: {app: coredns}
  creationTimestamp: '2026-06-01T00:00:00Z'
spec:
  replicas: 1
  selector: {matchLabels: {app: coredns}}
  template:
    metadata: {labels: {app: coredns}}
    spec: {containers: [{name: main, image: 'registry.example.org/app:1'}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kyverno, namespace: kyverno}
data: {resourceFilters: '[*/*,kyverno,*] [*/*,kube-system,*] [Event,*,*]'}
---
{apiVersion: kyverno.io/v2, kind: UpdateRequestList, items: []}
