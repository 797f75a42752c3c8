"""Internal: Kyverno's policies, configuration and matching."""
