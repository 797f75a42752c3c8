"""Internal: turns an API server or files into records in the store."""
