"""Internal: decides what to watch and when to judge, and keeps the result."""
