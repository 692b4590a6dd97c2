"""The Quantum engine: an exact search, and a book for the openings that would take it too long."""
