"""Internal: fills tables from manifests instead of an API server."""

from kube_blindspot.sources.files.manifests import Manifest, manifests_in
from kube_blindspot.sources.files.source import FileSource

__all__ = ["FileSource", "Manifest", "manifests_in"]
