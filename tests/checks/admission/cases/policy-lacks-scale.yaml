# now: 2026-07-02T18:00:00Z
# situation: A policy limits Deployments to five replicas, and is not sent what kubectl scale writes.
# expect: admission_rule_bypassable:subresource_not_routed on ValidatingAdmissionPolicy/five-replicas
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: five-replicas}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
  validations:
    - expression: "!has(object.spec.replicas) || object.spec.replicas <= 5"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: five-replicas}
spec: {policyName: five-replicas, validationActions: [Deny]}
