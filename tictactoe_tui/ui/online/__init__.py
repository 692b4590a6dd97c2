"""Hosting, the club's lobby, and a game against a remote opponent."""
