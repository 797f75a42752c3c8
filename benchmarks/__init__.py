"""Measures the exporter against a real API server. See docs/performance.md."""
