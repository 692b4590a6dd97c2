"""The record format, and the notations of other programs. Internal."""
