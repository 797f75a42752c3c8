"""Internal: one module per command."""
