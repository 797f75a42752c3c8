"""Internal: Longhorn storage on nodes that an autoscaler may remove."""
