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
