"""Internal: Gatekeeper's templates and constraints."""
