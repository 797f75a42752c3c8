"""PodDisruptionBudgets that hang a drain or protect nothing, and `explain drain`."""
