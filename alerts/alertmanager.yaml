# An example to merge into your own Alertmanager config. The receivers are empty: add yours.
route:
  receiver: default
  routes:
    - matchers: ['alertname =~ "Blindspot.+"']
      receiver: ticket
      # One notification per kind of problem, however many objects have it.
      # With alerts.per: incident, the label `incident` makes it one per incident.
      group_by: [cluster, alertname, namespace, incident, owner]
      repeat_interval: 12h
      routes:
        - matchers: ['severity = "critical"']
          receiver: pager
          repeat_interval: 1h
        - matchers: ['severity = "info"']
          receiver: digest
          repeat_interval: 3d

# A label in `equal` that both alerts lack counts as equal, so `cluster` is harmless in one cluster.
inhibit_rules:
  # A Longhorn Node has the name of its Kubernetes Node. Fix the storage first.
  - source_matchers: ['alertname =~ "BlindspotLonghorn(NodeSchedulable|ReplicasOnAutoscaledNode)"']
    target_matchers: ['alertname = "BlindspotAutoscalerNodeUnremovable"']
    equal: [cluster, name]
  # A backend that is down is also restarting and fragile.
  - source_matchers: ['alertname = "BlindspotWebhookBlocking"']
    target_matchers: ['alertname =~ "BlindspotWebhook(Restarting|Fragile|FailingOpen)"']
    equal: [cluster, namespace, name]
  - source_matchers: ['alertname =~ "BlindspotExporter(Absent|Down)"']
    target_matchers: ['alertname =~ "BlindspotCheck(Blind|Incomplete)"']
    equal: [cluster]

receivers:
  - name: default
  - name: ticket
  - name: pager
  - name: digest
