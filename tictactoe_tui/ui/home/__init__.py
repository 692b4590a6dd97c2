"""The menu, the settings and the rules."""
