"""Each variant as it is drawn: pure functions of a position and a cursor."""
