"""Internal: built-in kinds, and Kubernetes' own behaviour."""
