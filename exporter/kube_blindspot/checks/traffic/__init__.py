"""Services without backends, and routes that nothing serves."""
