"""Internal: the alerts, as Prometheus rules and as requests to Alertmanager."""
