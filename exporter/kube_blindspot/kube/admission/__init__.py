"""Internal: which requests the API server sends to which webhook."""
