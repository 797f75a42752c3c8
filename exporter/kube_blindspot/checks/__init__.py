"""Internal: pure judgement, one package per check."""
