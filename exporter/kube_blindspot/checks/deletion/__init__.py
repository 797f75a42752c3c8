"""Deletions that never finish, and the dead APIs that often hold them."""
