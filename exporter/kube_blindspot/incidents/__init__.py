"""Internal: findings linked by what causes them."""
