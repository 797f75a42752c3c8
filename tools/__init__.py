"""Writes the files that derive from the checks' declarations."""
