# now: 2026-07-03T12:00:00Z
# situation: Kyverno's heartbeat stopped a day ago and it emptied its webhooks. Its only denying policy is a NamespacedValidatingPolicy.
# expect: webhook_failing_open:disarmed on Service/kyverno/kyverno-svc
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kyverno-health
  namespace: kyverno
  annotations: {kyverno.io/last-request-time: '2026-07-02T10:00:00Z'}
---
apiVersion: v1
kind: Service
metadata: {name: kyverno-svc, namespace: kyverno}
spec: {ports: [{port: 443}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: kyverno-resource-validating-webhook-cfg}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: kyverno-resource-mutating-webhook-cfg}
---
{apiVersion: v1, kind: PodList, items: []}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSliceList, items: []}
---
apiVersion: policies.kyverno.io/v1
kind: NamespacedValidatingPolicy
metadata: {name: no-root, namespace: shop}
spec:
  validationActions: [Deny]
  matchConstraints:
    resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations: [{expression: object.spec.securityContext.runAsNonRoot}]
