"""Internal: Kyverno rules that match resources and never act."""
