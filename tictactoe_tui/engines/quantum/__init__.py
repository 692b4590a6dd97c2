"""The Quantum engine is an exact search, with a book for the openings that take it too long."""
