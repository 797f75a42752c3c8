# now: 2026-07-03T12:00:00Z
# situation: Kyverno's heartbeat stopped and its webhooks are empty, but it has no policy to enforce.
# expect: quiet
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
