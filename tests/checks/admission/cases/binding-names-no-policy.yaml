# now: 2026-07-03T12:00:00Z
# situation: A denying binding misspells the name of its ValidatingAdmissionPolicy. The API server accepts it and enforces nothing.
# expect: admission_rule_inert:policy_missing on ValidatingAdmissionPolicyBinding/require-owner
# must-name: require-owners
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  uid: 4a2408f1-1cb6-5d43-861a-43a5144f6569
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {kubernetes.io/metadata.name: shop}
status: {phase: Active}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: require-owner, uid: 1911709c-843f-501e-901d-249c486dbaf7, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [apps]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [deployments]
  validations:
  - {expression: has(object.metadata.labels) && 'owner' in object.metadata.labels}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: require-owner, uid: e2f7fa4f-71ca-5c77-b56d-aa9113782919, creationTimestamp: '2026-06-30T12:00:00Z', generation: 1}
spec:
  policyName: require-owners
  validationActions: [Deny]
