"""Internal: admission policies that a subresource gets past."""
