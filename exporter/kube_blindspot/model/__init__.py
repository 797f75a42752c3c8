"""Internal: what a check declares, and what it gives back."""
