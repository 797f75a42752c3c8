# now: 2026-07-03T12:00:00Z
# situation: Gatekeeper 3.20 and 3.21 copy each CEL template into a ValidatingAdmissionPolicy that lists no subresource. The webhook is sent debug containers and the constraint refuses them, so nothing gets past.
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
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata: {name: ownimages, creationTimestamp: '2026-06-30T12:00:00Z'}
spec:
  crd: {spec: {names: {kind: OwnImages}}}
  targets:
    - target: admission.k8s.gatekeeper.sh
      code:
        - engine: K8sNativeValidation
          source:
            validations:
              - expression: (variables.anyObject.spec.containers + variables.anyObject.spec.?ephemeralContainers.orValue([])).all(c, c.image.startsWith('example.org/'))
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: OwnImages
metadata: {name: pods, creationTimestamp: '2026-06-30T12:00:00Z'}
spec: {match: {kinds: [{apiGroups: [''], kinds: [Pod]}]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: gatekeeper-ownimages
  creationTimestamp: '2026-06-30T12:00:00Z'
  ownerReferences:
    - apiVersion: templates.gatekeeper.sh/v1beta1
      kind: ConstraintTemplate
      name: ownimages
      uid: 5a349bfa-5d34-5964-b8d8-f80656671b1a
      controller: true
spec:
  paramKind: {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: OwnImages}
  matchConstraints:
    resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE, UPDATE], resources: ['*']}]
  matchConditions:
    - name: gatekeeper_internal_match_kinds
      expression: params.spec.match.kinds.exists(k, request.kind.kind in k.kinds)
  variables: [{name: anyObject, expression: 'object == null ? oldObject : object'}]
  validations:
    - expression: (variables.anyObject.spec.containers + variables.anyObject.spec.?ephemeralContainers.orValue([])).all(c, c.image.startsWith('example.org/'))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: gatekeeper-pods
  creationTimestamp: '2026-06-30T12:00:00Z'
  ownerReferences:
    - apiVersion: constraints.gatekeeper.sh/v1beta1
      kind: OwnImages
      name: pods
      uid: eaae1464-c9a4-5d26-bfe5-a4add6ce3a72
      controller: true
spec:
  policyName: gatekeeper-ownimages
  paramRef: {name: pods, parameterNotFoundAction: Allow}
  validationActions: [Deny]
