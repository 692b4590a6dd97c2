"""The rules of Super, Quantum and Classic Tic Tac Toe, as immutable states.

The names exported here are the public library; the modules beneath are internal.
"""

from .core import IllegalMove, Line, Move, Outcome, Player, State
from .variants import new_game

__all__ = ["IllegalMove", "Line", "Move", "Outcome", "Player", "State", "new_game"]
