"""Hints, review, lessons and puzzles, without their screens. Internal."""
