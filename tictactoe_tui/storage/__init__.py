"""Records, saved games, settings and progress on disk. Internal."""
