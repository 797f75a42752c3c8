"""Internal: webhook backends that are down, restarting or one step from either."""
