"""Says how two moves differ, in words that a new player can check on the board."""
