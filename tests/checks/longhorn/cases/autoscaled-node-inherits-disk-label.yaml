# now: 2026-07-03T12:00:00Z
# situation: Longhorn already gives disks only to labelled nodes, but autoscaled nodes boot with the same label as the fixed ones. Advice to turn the setting on changes nothing; the label must leave the pool.
# expect: longhorn_node_schedulable:scheduling_allowed on Node/longhorn-system/burst-1
# must-name: NodePool/burst
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: burst}
spec: {template: {metadata: {labels: {node.longhorn.io/create-default-disk: 'true'}}}}
---
apiVersion: v1
kind: Node
metadata:
  name: burst-1
  creationTimestamp: '2026-07-01T00:00:00Z'
  labels: {karpenter.sh/nodepool: burst, node.longhorn.io/create-default-disk: 'true'}
---
apiVersion: longhorn.io/v1beta2
kind: Setting
metadata: {name: create-default-disk-labeled-nodes, namespace: longhorn-system}
value: 'true'
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {name: burst-1, namespace: longhorn-system, creationTimestamp: '2026-07-01T00:01:00Z'}
spec: {allowScheduling: true, disks: {first: {path: /var/lib/longhorn, allowScheduling: true}}}
