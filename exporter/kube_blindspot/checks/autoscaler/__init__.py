"""Internal: idle nodes that Cluster Autoscaler or Karpenter cannot remove."""
