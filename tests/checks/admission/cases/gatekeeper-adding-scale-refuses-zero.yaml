# now: 2026-07-03T12:00:00Z
# situation: A template allows 0 to 5 replicas and refuses an object without the field. The Scale for zero has no such field, so adding Scale alone would refuse every scaling to zero.
# expect: admission_rule_bypassable:kind_mismatch on ReplicaRange/five
# must-name: zero
apiVersion: v1
kind: Namespace
metadata: {name: apps, creationTimestamp: '2026-06-30T12:00:00Z', labels: {kubernetes.io/metadata.name: apps}}
status: {phase: Active}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: gatekeeper-validating-webhook-configuration, creationTimestamp: '2026-06-30T12:00:00Z'}
webhooks:
  - name: validation.gatekeeper.sh
    clientConfig: {url: 'https://gatekeeper.example.org/v1/admit'}
    sideEffects: None
    admissionReviewVersions: [v1]
    rules:
      - apiGroups: ['*']
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources:
          - '*'
          - pods/ephemeralcontainers
          - deployments/scale
          - replicasets/scale
          - statefulsets/scale
          - replicationcontrollers/scale
    failurePolicy: Ignore
---
{apiVersion: v1, kind: ServiceList, items: []}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSliceList, items: []}
---
{apiVersion: v1, kind: PodList, items: []}
---
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: replicarange, creationTimestamp: '2026-06-30T12:00:00Z'}
spec:
  crd: {spec: {names: {kind: ReplicaRange}}}
  targets:
    - target: admission.k8s.gatekeeper.sh
      rego: |
        package replicarange
        fits(n) {
          n >= 0
          n <= 5
        }
        violation[{"msg": "out of range"}] {
          not allowed
        }
        allowed {
          fits(input.review.object.spec.replicas)
        }
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: ReplicaRange
metadata: {name: five, creationTimestamp: '2026-06-30T12:00:00Z'}
spec: {match: {kinds: [{apiGroups: [apps], kinds: [Deployment]}]}}
