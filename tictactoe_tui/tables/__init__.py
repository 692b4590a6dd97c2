"""Where a match is played. A front end sends actions to a table, and listens. Internal."""
