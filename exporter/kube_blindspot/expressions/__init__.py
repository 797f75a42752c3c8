"""Internal: the languages that policies are written in."""
