"""Internal: leader elections that are lost again and again, or that nobody wins."""
