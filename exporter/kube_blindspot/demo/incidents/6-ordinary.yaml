# Failures that need no autoscaler, storage system or policy engine: one for each check.
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: stack, namespace: monitoring, creationTimestamp: "2026-03-10T09:00:00Z"}
spec:
  ruleSelector: {matchLabels: {release: stack}}
  ruleNamespaceSelector: {}
---
# The stack's Helm release was renamed, and these rules kept the old name.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: billing
  namespace: billing
  creationTimestamp: "2026-04-02T10:00:00Z"
  labels: {release: prometheus}
spec:
  groups:
    - name: billing
      rules:
        - {alert: InvoicesNotSent, expr: "increase(invoices_sent_total[1d]) == 0"}
        - {alert: PaymentsFailing, expr: "rate(payment_errors_total[5m]) > 1"}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero, creationTimestamp: "2026-03-10T09:00:00Z"}
spec: {schedule: "0 2 * * *"}
status: {phase: Enabled, lastBackup: "2026-06-18T02:00:00Z"}
---
apiVersion: velero.io/v1
kind: Backup
metadata:
  name: nightly-41
  namespace: velero
  creationTimestamp: "2026-06-17T02:00:00Z"
  labels: {velero.io/schedule-name: nightly}
status: {phase: Completed, completionTimestamp: "2026-06-17T02:12:00Z"}
---
apiVersion: velero.io/v1
kind: Backup
metadata:
  name: nightly-42
  namespace: velero
  creationTimestamp: "2026-06-18T02:00:00Z"
  labels: {velero.io/schedule-name: nightly}
status: {phase: InProgress}
---
apiVersion: v1
kind: Pod
metadata:
  name: ledger-0
  namespace: billing
  creationTimestamp: "2026-06-01T08:00:00Z"
  labels: {app: ledger}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ledger, controller: true}]
spec: {nodeName: worker-one, containers: [{name: ledger}]}
status: {phase: Running}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ledger, namespace: billing, creationTimestamp: "2026-06-01T08:00:00Z"}
spec: {replicas: 1, template: {metadata: {labels: {app: ledger}}}}
status: {replicas: 1}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ledger
  namespace: billing
  creationTimestamp: "2026-06-01T08:00:00Z"
  labels: {team: billing}
  annotations: {argocd.argoproj.io/tracking-id: "billing:policy/PodDisruptionBudget:billing/ledger"}
spec: {minAvailable: 1, selector: {matchLabels: {app: ledger}}}
status:
  {observedGeneration: 1, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1, disruptionsAllowed: 0}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: billing, namespace: flux-system, creationTimestamp: "2026-03-10T09:00:00Z"}
spec: {interval: 1m}
status:
  conditions:
    - type: FetchFailed
      status: "True"
      reason: GitOperationFailed
      message: "unable to list remote: authentication required"
      lastTransitionTime: "2026-06-30T00:00:00Z"
---
# An adapter was uninstalled, and left its APIService behind.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.custom.metrics.k8s.io, creationTimestamp: "2026-03-10T09:00:00Z"}
spec: {group: custom.metrics.k8s.io, service: {namespace: monitoring, name: adapter}}
status:
  conditions:
    - {type: Available, status: "False", reason: ServiceNotFound, lastTransitionTime: "2026-06-29T14:00:00Z"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: ledger, namespace: billing, creationTimestamp: "2026-06-01T08:00:00Z"}
spec: {scaleTargetRef: {kind: StatefulSet, name: ledger}, maxReplicas: 3}
status:
  currentReplicas: 1
  conditions:
    - {type: ScalingActive, status: "False", reason: FailedGetPodsMetric, lastTransitionTime: "2026-06-29T14:01:00Z"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: billing, namespace: billing, creationTimestamp: "2026-03-10T09:00:00Z"}
spec: {issuerRef: {name: acme}}
status: {notAfter: "2026-08-20T09:00:00Z", renewalTime: "2026-07-21T09:00:00Z"}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: acme, creationTimestamp: "2026-06-20T09:00:00Z"}
status: {conditions: [{type: Ready, status: "True"}]}
---
{apiVersion: cert-manager.io/v1, kind: IssuerList, items: []}
---
{apiVersion: apps/v1, kind: DaemonSetList, items: []}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: billing, namespace: billing, creationTimestamp: "2026-03-10T09:00:00Z"}
spec:
  rules:
    - host: billing.example.org
      http:
        paths: [{path: /invoices, backend: {service: {name: invoices, port: {number: 80}}}}]
status: {loadBalancer: {ingress: [{ip: 203.0.113.7}]}}
