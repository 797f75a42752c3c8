# now: 2026-07-03T12:00:00Z
# situation: A constraint against privileged containers reads debug containers but passes every update. A debug container always arrives as an update, so a privileged one is admitted.
# expect: admission_rule_bypassable on NoPrivilege/pods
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
  name: noprivilege
  uid: 7670d0a5-212f-5ba8-8754-1d833a7578ec
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
spec:
  crd:
    spec:
      names:
        kind: NoPrivilege
  targets:
  - target: admission.k8s.gatekeeper.sh
    rego: "package noprivilege\nviolation[{\"msg\": \"privileged\"}] {\n  input.review.operation\
      \ != \"UPDATE\"\n  field := [\"containers\", \"ephemeralContainers\"][_]\n \
      \ input.review.object.spec[field][_].securityContext.privileged\n}\n"
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: NoPrivilege
metadata:
  name: pods
  uid: a15e453a-de02-52b2-97d6-0bd8a701c401
  creationTimestamp: '2026-06-30T12:00:00Z'
  generation: 1
spec:
  match:
    kinds:
    - apiGroups:
      - ''
      kinds:
      - Pod
