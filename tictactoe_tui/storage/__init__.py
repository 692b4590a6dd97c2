"""Saved games, studies, settings and progress on disk. Internal."""
