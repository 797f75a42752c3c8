"""Monitors and rules that no Prometheus reads, and monitors without targets."""
