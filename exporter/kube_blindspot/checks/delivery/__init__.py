"""Flux and Argo CD objects that no longer deliver what is merged."""
