"""Internal: node-readiness-controller's rules."""
