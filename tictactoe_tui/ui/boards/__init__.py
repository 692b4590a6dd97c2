"""Each variant as it is drawn and steered: pure functions of a position and a cursor."""
