"""Internal: records, the indexed store, and the view of both that checks read."""
