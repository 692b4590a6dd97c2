"""What the rules show of a position within a move or two: threats, free moves and loops.

There is no English here, and no search. `words` and `coach` phrase these facts.
"""
