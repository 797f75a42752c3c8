"""Internal: shows a cluster as it would be once some manifests are applied. Nothing is sent."""
