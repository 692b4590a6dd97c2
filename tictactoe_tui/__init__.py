"""Super and Quantum Tic Tac Toe in the terminal. The public library is `tictactoe_tui.games`."""

__version__ = "1.5.0"
