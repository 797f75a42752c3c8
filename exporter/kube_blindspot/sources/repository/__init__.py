"""Internal: reads manifests as a repository holds them, with overlays, patches and templates."""
