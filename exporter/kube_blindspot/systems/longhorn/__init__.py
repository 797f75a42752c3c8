"""Internal: Longhorn's objects and settings."""
