"""Internal: the bundled incidents and their replay."""
