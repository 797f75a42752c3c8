"""Internal: third-party systems: their records and behaviour, and no findings."""
