"""Internal: KubeMod's Reject rules and their match dialect."""
