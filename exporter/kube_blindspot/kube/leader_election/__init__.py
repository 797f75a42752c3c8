"""Internal: who holds a Lease, and how each term of leadership ended."""
