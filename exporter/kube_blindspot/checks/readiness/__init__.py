"""Internal: NodeReadinessRules whose taints or status have parted from the nodes."""
