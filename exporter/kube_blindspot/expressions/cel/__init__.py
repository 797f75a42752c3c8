"""CEL, with the functions that Kubernetes and Kyverno add to it."""
