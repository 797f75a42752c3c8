"""Internal: which nodes are autoscaled, shared by the checks that need to know."""
