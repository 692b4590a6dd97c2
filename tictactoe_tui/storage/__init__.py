"""This internal package keeps saved games, studies, settings and progress on disk."""
