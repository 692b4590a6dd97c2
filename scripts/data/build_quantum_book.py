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
    entries = {}

    def written_so_far(state):
        return entries.get(book.key_of(state)) if book.is_covered(state) else None

    engine = QuantumEngine(written_so_far)
    layers = [[new_game("quantum", tiebreak) for tiebreak in QuantumState.tiebreaks]]
    while len(layers) < book.BOOK_MARKS:
        layers.append([child for state in layers[-1] for child in children(state).values()])
    for state in track(layers[-1], "Solving"):
        deepest = children(state)
        for key, child in deepest.items():
            entries[key] = book.BookEntry(engine.solve(child), None)
        # Master counts the opponent's ways to go wrong only among its best moves, if none wins.
        value = max(engine.solve_move(state, move) for move in state.legal_moves())
        for key, child in deepest.items():
            if -entries[key].value == value < 1:
                entries[key] = entries[key]._replace(traps=engine.traps(child))
    for layer in reversed(layers):
        for state in layer:
            value = max(engine.solve_move(state, move) for move in state.legal_moves())
            entries[book.key_of(state)] = book.BookEntry(value, None)
            entries[book.key_of(state)] = book.BookEntry(value, engine.traps(state))
    book.write(entries)
    print(f"{len(entries):,} positions, {book.BOOK.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
