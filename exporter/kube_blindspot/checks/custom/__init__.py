"""Checks that the user writes in CEL, in the config file."""
