"""kube-blindspot. Every module is internal and may change in any release.

The public interface is the `blindspot` command, its routes, JSON, metrics, alerts and config.
"""
