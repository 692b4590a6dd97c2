"""Puzzles: the collection, their themes, proofs and ratings, and one being solved."""
