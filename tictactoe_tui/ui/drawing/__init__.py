"""Each variant is drawn here, by pure functions of a position and a cursor."""
