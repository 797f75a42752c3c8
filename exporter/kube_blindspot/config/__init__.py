"""Internal: the config file."""
