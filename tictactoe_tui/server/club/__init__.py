"""A club: its members, challenges, tables, ratings and arena, and the commands that run it."""
