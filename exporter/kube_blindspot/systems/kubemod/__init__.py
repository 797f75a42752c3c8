"""Internal: KubeMod's ModRules and their match dialect."""
