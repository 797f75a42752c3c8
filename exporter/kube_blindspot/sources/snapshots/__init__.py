"""Internal: saves the tables that the checks read, and fills them again."""
