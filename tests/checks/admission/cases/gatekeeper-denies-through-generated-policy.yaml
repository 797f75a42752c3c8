# now: 2026-07-03T12:00:00Z
# situation: A replica limit denies only at the enforcement point vap.k8s.io. It matches Deployments and not Scales, so kubectl scale gets past it.
# expect: admission_rule_bypassable on ReplicaCap/five
apiVersion: v1
kind: Namespace
metadata:
  name: apps
  uid: d7e3c697-5f30-575b-99c6-673687c9ad10
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
  labels:
    kubernetes.io/metadata.name: apps
status:
  phase: Active
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: gatekeeper-validating-webhook-configuration
  uid: 1cfbd82b-be71-56bb-b2a3-4d0599edeccf
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
webhooks:
- name: validation.gatekeeper.sh
  clientConfig:
    url: https://gatekeeper.example.org/v1/admit
  sideEffects: None
  admissionReviewVersions:
  - v1
  rules:
  - apiGroups:
    - '*'
    apiVersions:
    - '*'
    operations:
    - CREATE
    - UPDATE
    resources:
    - '*'
    - pods/ephemeralcontainers
    - deployments/scale
    - replicasets/scale
    - statefulsets/scale
    - replicationcontrollers/scale
  failurePolicy: Ignore
---
apiVersion: v1
kind: ServiceList
items: []
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSliceList
items: []
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: replicacap
  uid: 96358848-fcaa-55ed-af81-2b735ad0418e
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
spec:
  crd:
    spec:
      names:
        kind: ReplicaCap
  targets:
  - target: admission.k8s.gatekeeper.sh
    code:
    - engine: K8sNativeValidation
      source:
        validations:
        - expression: variables.anyObject.spec.replicas <= 5
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: ReplicaCap
metadata:
  name: five
  uid: c6df8f82-246b-54e7-821d-6bc46ad0525b
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
spec:
  match:
    kinds:
    - apiGroups:
      - apps
      kinds:
      - Deployment
  enforcementAction: scoped
  scopedEnforcementActions:
  - action: deny
    enforcementPoints:
    - name: vap.k8s.io
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: gatekeeper-replicacap
  uid: 59e4eb51-7bbc-50cf-a135-63f3caced00a
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
  ownerReferences:
  - apiVersion: templates.gatekeeper.sh/v1beta1
    kind: ConstraintTemplate
    name: replicacap
    uid: 70ee3c91-03c1-5e27-8985-d03e24bb30db
    controller: true
spec:
  paramKind:
    apiVersion: constraints.gatekeeper.sh/v1beta1
    kind: ReplicaCap
  matchConstraints:
    resourceRules:
    - apiGroups:
      - '*'
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - '*'
      - pods/ephemeralcontainers
      - deployments/scale
      - replicasets/scale
      - statefulsets/scale
      - replicationcontrollers/scale
  matchConditions:
  - name: gatekeeper_internal_match_kinds
    expression: params.spec.match.kinds.exists(k, request.kind.kind in k.kinds)
  variables:
  - name: anyObject
    expression: 'object == null ? oldObject : object'
  validations:
  - expression: variables.anyObject.spec.replicas <= 5
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: gatekeeper-five
  uid: c5d3daad-257c-50ea-9518-2e7ce187982e
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
  ownerReferences:
  - apiVersion: constraints.gatekeeper.sh/v1beta1
    kind: ReplicaCap
    name: five
    uid: c6df8f82-246b-54e7-821d-6bc46ad0525b
    controller: true
spec:
  policyName: gatekeeper-replicacap
  paramRef:
    name: five
    parameterNotFoundAction: Allow
  validationActions:
  - Deny
