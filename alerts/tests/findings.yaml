# Written by `make generate` from the checks' declarations. Do not edit.
rule_files:
- ../rules.yaml
evaluation_interval: 1m
tests:
- name: BlindspotLonghornNodeSchedulable
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="longhorn",state="active"}
    values: 1x23
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_node_schedulable",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x16 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_node_schedulable",kind="Thing",namespace="shop",name="web",cause="scheduling_allowed",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x16 stale
  alert_rule_test:
  - eval_time: 19m
    alertname: BlindspotLonghornNodeSchedulable
    exp_alerts: []
  - eval_time: 20m
    alertname: BlindspotLonghornNodeSchedulable
    exp_alerts:
    - exp_labels:
        check: longhorn
        finding: longhorn_node_schedulable
        kind: Thing
        namespace: shop
        name: web
        severity: warning
      exp_annotations:
        summary: Longhorn can place replicas on a node that an autoscaler may remove.
        description: |-
          Thing shop/web
          - scheduling_allowed: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotLonghornNodeSchedulable.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=longhorn_node_schedulable+web
  - eval_time: 22m
    alertname: BlindspotLonghornNodeSchedulable
    exp_alerts: []
- name: BlindspotLonghornReplicasOnAutoscaledNode
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="longhorn",state="active"}
    values: 1x68
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_replicas_on_autoscaled_node",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x61 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_replicas_on_autoscaled_node",kind="Thing",namespace="shop",name="web",cause="not_evicting",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x61 stale
  alert_rule_test:
  - eval_time: 64m
    alertname: BlindspotLonghornReplicasOnAutoscaledNode
    exp_alerts: []
  - eval_time: 65m
    alertname: BlindspotLonghornReplicasOnAutoscaledNode
    exp_alerts:
    - exp_labels:
        check: longhorn
        finding: longhorn_replicas_on_autoscaled_node
        kind: Thing
        namespace: shop
        name: web
        severity: warning
      exp_annotations:
        summary: Longhorn keeps replicas on a node that an autoscaler may remove.
        description: |-
          Thing shop/web
          - not_evicting: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotLonghornReplicasOnAutoscaledNode.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=longhorn_replicas_on_autoscaled_node+web
  - eval_time: 67m
    alertname: BlindspotLonghornReplicasOnAutoscaledNode
    exp_alerts: []
- name: BlindspotLonghornVolumeAtRisk
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="longhorn",state="active"}
    values: 1x23
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_volume_at_risk",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x16 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_volume_at_risk",kind="Thing",namespace="shop",name="web",cause="only_on_autoscaled_nodes",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x16 stale
  alert_rule_test:
  - eval_time: 19m
    alertname: BlindspotLonghornVolumeAtRisk
    exp_alerts: []
  - eval_time: 20m
    alertname: BlindspotLonghornVolumeAtRisk
    exp_alerts:
    - exp_labels:
        check: longhorn
        finding: longhorn_volume_at_risk
        kind: Thing
        namespace: shop
        name: web
        severity: warning
      exp_annotations:
        summary: Every healthy replica of a Longhorn volume is on an autoscaled node.
        description: |-
          Thing shop/web
          - only_on_autoscaled_nodes: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotLonghornVolumeAtRisk.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=longhorn_volume_at_risk+web
  - eval_time: 22m
    alertname: BlindspotLonghornVolumeAtRisk
    exp_alerts: []
- name: BlindspotLonghornNodeOrphaned
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="longhorn",state="active"}
    values: 1x68
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_node_orphaned",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x61 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="longhorn",finding="longhorn_node_orphaned",kind="Thing",namespace="shop",name="web",cause="node_gone",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x61 stale
  alert_rule_test:
  - eval_time: 64m
    alertname: BlindspotLonghornNodeOrphaned
    exp_alerts: []
  - eval_time: 65m
    alertname: BlindspotLonghornNodeOrphaned
    exp_alerts:
    - exp_labels:
        check: longhorn
        finding: longhorn_node_orphaned
        kind: Thing
        namespace: shop
        name: web
        severity: info
      exp_annotations:
        summary: Longhorn still lists a node that has left the cluster.
        description: |-
          Thing shop/web
          - node_gone: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotLonghornNodeOrphaned.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=longhorn_node_orphaned+web
  - eval_time: 67m
    alertname: BlindspotLonghornNodeOrphaned
    exp_alerts: []
- name: BlindspotReadinessEvaluationStale
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="readiness",state="active"}
    values: 1x68
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="readiness",finding="readiness_evaluation_stale",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x61 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="readiness",finding="readiness_evaluation_stale",kind="Thing",namespace="shop",name="web",cause="deleted_node",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x61 stale
  alert_rule_test:
  - eval_time: 64m
    alertname: BlindspotReadinessEvaluationStale
    exp_alerts: []
  - eval_time: 65m
    alertname: BlindspotReadinessEvaluationStale
    exp_alerts:
    - exp_labels:
        check: readiness
        finding: readiness_evaluation_stale
        kind: Thing
        namespace: shop
        name: web
        severity: info
      exp_annotations:
        summary: A readiness rule's status lists nodes that are gone or no longer selected.
        description: |-
          Thing shop/web
          - deleted_node: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotReadinessEvaluationStale.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=readiness_evaluation_stale+web
  - eval_time: 67m
    alertname: BlindspotReadinessEvaluationStale
    exp_alerts: []
- name: BlindspotReadinessEvaluationWrong
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="readiness",state="active"}
    values: 1x23
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="readiness",finding="readiness_evaluation_wrong",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x16 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="readiness",finding="readiness_evaluation_wrong",kind="Thing",namespace="shop",name="web",cause="outdated",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x16 stale
  alert_rule_test:
  - eval_time: 19m
    alertname: BlindspotReadinessEvaluationWrong
    exp_alerts: []
  - eval_time: 20m
    alertname: BlindspotReadinessEvaluationWrong
    exp_alerts:
    - exp_labels:
        check: readiness
        finding: readiness_evaluation_wrong
        kind: Thing
        namespace: shop
        name: web
        severity: warning
      exp_annotations:
        summary: A readiness rule's status disagrees with the nodes that it governs.
        description: |-
          Thing shop/web
          - outdated: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotReadinessEvaluationWrong.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=readiness_evaluation_wrong+web
  - eval_time: 22m
    alertname: BlindspotReadinessEvaluationWrong
    exp_alerts: []
- name: BlindspotReadinessTaintMissing
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="readiness",state="active"}
    values: 1x13
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="readiness",finding="readiness_taint_missing",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x6 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="readiness",finding="readiness_taint_missing",kind="Thing",namespace="shop",name="web",cause="conditions_unmet",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x6 stale
  alert_rule_test:
  - eval_time: 9m
    alertname: BlindspotReadinessTaintMissing
    exp_alerts: []
  - eval_time: 10m
    alertname: BlindspotReadinessTaintMissing
    exp_alerts:
    - exp_labels:
        check: readiness
        finding: readiness_taint_missing
        kind: Thing
        namespace: shop
        name: web
        severity: critical
      exp_annotations:
        summary: A node fails a readiness rule and lacks the taint that should keep pods away.
        description: |-
          Thing shop/web
          - conditions_unmet: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotReadinessTaintMissing.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=readiness_taint_missing+web
  - eval_time: 12m
    alertname: BlindspotReadinessTaintMissing
    exp_alerts: []
- name: BlindspotReadinessTaintStuck
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="readiness",state="active"}
    values: 1x23
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="readiness",finding="readiness_taint_stuck",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x16 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="readiness",finding="readiness_taint_stuck",kind="Thing",namespace="shop",name="web",cause="conditions_met",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x16 stale
  alert_rule_test:
  - eval_time: 19m
    alertname: BlindspotReadinessTaintStuck
    exp_alerts: []
  - eval_time: 20m
    alertname: BlindspotReadinessTaintStuck
    exp_alerts:
    - exp_labels:
        check: readiness
        finding: readiness_taint_stuck
        kind: Thing
        namespace: shop
        name: web
        severity: warning
      exp_annotations:
        summary: A node keeps a readiness taint that no rule wants there.
        description: |-
          Thing shop/web
          - conditions_met: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotReadinessTaintStuck.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=readiness_taint_stuck+web
  - eval_time: 22m
    alertname: BlindspotReadinessTaintStuck
    exp_alerts: []
- name: BlindspotReadinessRuleInert
  interval: 1m
  input_series:
  - series: blindspot_check_state{job="kube-blindspot",instance="a",check="readiness",state="active"}
    values: 1x23
  - series: blindspot_finding{job="kube-blindspot",instance="a",check="readiness",finding="readiness_rule_inert",kind="Thing",namespace="shop",name="web"}
    values: _ _ _ _ _ 1x16 stale
  - series: blindspot_finding_cause{job="kube-blindspot",instance="a",check="readiness",finding="readiness_rule_inert",kind="Thing",namespace="shop",name="web",cause="unobserved",culprit="Pod/shop/web-0"}
    values: _ _ _ _ _ 1x16 stale
  alert_rule_test:
  - eval_time: 19m
    alertname: BlindspotReadinessRuleInert
    exp_alerts: []
  - eval_time: 20m
    alertname: BlindspotReadinessRuleInert
    exp_alerts:
    - exp_labels:
        check: readiness
        finding: readiness_rule_inert
        kind: Thing
        namespace: shop
        name: web
        severity: warning
      exp_annotations:
        summary: A readiness rule cannot work as written, or the controller has not acted on it.
        description: |-
          Thing shop/web
          - unobserved: Pod/shop/web-0
        runbook_url: http://127.0.0.1:9853/runbooks/BlindspotReadinessRuleInert.md
        dashboard_url: http://127.0.0.1:3000/d/kube-blindspot
        details_url: http://127.0.0.1:9853/?q=readiness_rule_inert+web
  - eval_time: 22m
    alertname: BlindspotReadinessRuleInert
    exp_alerts: []
