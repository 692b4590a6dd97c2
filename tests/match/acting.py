from tictactoe_tui.match.actions import Play


def play(match, moves, *times):
    """Each move is made by whoever is to move, at its time or else at 0."""
    for text, now in zip(moves.split(), (*times, *[0] * 99), strict=False):
        match = match.apply(match.mover, Play(match.game.state.parse_move(text)), now)
    return match
