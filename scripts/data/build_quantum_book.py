"""Rebuild the Quantum opening book by solving each of its positions."""

from rich.progress import track

from tictactoe_tui.engines.quantum import book
from tictactoe_tui.engines.quantum.engine import QuantumEngine
from tictactoe_tui.games import new_game
from tictactoe_tui.games.quantum import QuantumState


def children(state):
    """By key, the book's positions that are one mark on, after any collapse."""
    following = [state.play(move) for move in state.legal_moves()]
    following += [s.play(move) for s in following if s.closing for move in s.legal_moves()]
    return {book.key_of(child): child for child in following if book.is_covered(child)}


def main():
    pages = {}

    def written_so_far(state):
        return pages.get(book.key_of(state)) if book.is_covered(state) else None

    engine = QuantumEngine(written_so_far)
    layers = [[new_game("quantum", tiebreak) for tiebreak in QuantumState.tiebreaks]]
    while len(layers) < book.BOOK_MARKS:
        layers.append([child for state in layers[-1] for child in children(state).values()])
    for state in track(layers[-1], "Solving"):
        deepest = children(state)
        for key, child in deepest.items():
            pages[key] = book.Page(engine.solve(child), None)
        # Master counts the opponent's ways to go wrong only among its best moves, if none wins.
        value = max(engine.solve_move(state, move) for move in state.legal_moves())
        for key, child in deepest.items():
            if -pages[key].value == value < 1:
                pages[key] = pages[key]._replace(traps=engine.traps(child))
    for layer in reversed(layers):
        for state in layer:
            value = max(engine.solve_move(state, move) for move in state.legal_moves())
            pages[book.key_of(state)] = book.Page(value, None)
            pages[book.key_of(state)] = book.Page(value, engine.traps(state))
    book.write(pages)
    print(f"{len(pages):,} positions, {book.BOOK.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
