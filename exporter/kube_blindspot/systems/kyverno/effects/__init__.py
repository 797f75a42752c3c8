"""What a Kyverno rule does for one trigger."""
