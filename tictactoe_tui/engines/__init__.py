"""Computer players and analysis. Internal."""
