"""The list of saved games and studies."""
