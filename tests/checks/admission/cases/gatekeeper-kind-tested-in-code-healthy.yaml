# now: 2026-07-03T12:00:00Z
# situation: A constraint lists no kinds. Its template judges only Deployments and Scales, so it sets no limit on the custom resource that has a scale subresource.
# expect: quiet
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
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: caches.example.org, creationTimestamp: '2026-06-30T12:00:00Z'}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Cache, plural: caches}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}
---
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: replicacap, creationTimestamp: '2026-06-30T12:00:00Z'}
spec:
  crd: {spec: {names: {kind: ReplicaCap}}}
  targets:
    - target: admission.k8s.gatekeeper.sh
      rego: |
        package replicacap
        violation[{"msg": "too many"}] {
          input.review.kind.kind == ["Deployment", "Scale"][_]
          input.review.object.spec.replicas > 5
        }
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: ReplicaCap
metadata: {name: five, creationTimestamp: '2026-06-30T12:00:00Z'}
spec: {match: {}}
