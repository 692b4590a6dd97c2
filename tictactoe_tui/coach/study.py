"""What is on the analysis board: a game, the tree of what was tried in it, and a place there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tictactoe_tui.games import Move
from tictactoe_tui.games.history import SIGNS, Game, Node
from tictactoe_tui.match import Match
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.tags import ENDED, UNAIDED
from tictactoe_tui.storage.studies import StudyFile
from tictactoe_tui.text import cause

#: These tags describe a game as it was played, and hold for no other line.
_TAGS_OF_THE_GAME = ("Result", "Termination", UNAIDED, ENDED)
_NEXT_SIGN = dict(zip(("", *SIGNS), (*SIGNS, ""), strict=True))


class Study:
    """A game with what a player adds to it, saved to `file` at once. `source` never changes.

    If `source` `is_a_game`, its moves stay the main line. Deleting or replacing one of them
    therefore makes this a study of its own, in another file.
    """

    def __init__(self, source: Record, file: StudyFile, is_a_game: bool) -> None:
        if file.record and file.record.game.states[0] != source.game.states[0]:
            file.leave_alone("it is of another game")
        if file.record and file.is_of_a_text:
            # A text cannot have changed, so a main line that differs is the player's own choice.
            moves = source.game.moves
            if file.record.game.line[: len(moves)] != moves:
                source, is_a_game = file.record, False
        self.source, self.file, self.is_a_game = source, file, is_a_game
        self.game = file.record.game.with_main_line(source.game) if file.record else source.game
        #: Why the latest change is not on disk, if it is not.
        self.save_error = ""

    @property
    def played(self) -> tuple[Move, ...]:
        """The moves of the game as it was played. A study of its own has none."""
        return self.source.game.moves if self.is_a_game else ()

    @property
    def match(self) -> Match:
        """The match as it stood here. Off the game's own line it has no clock and no ending."""
        source, game = self.source.match, self.game
        if source.game.moves[: game.ply] == game.moves:
            return replace(source.seen_at(game.ply), game=game)
        return Match(game, source.x, source.o)

    @property
    def record(self) -> Record:
        """The whole tree. Moves tried past the end of a game are written as undone."""
        source, main = self.source, self.game.main_line()
        if main.moves == source.game.line or (self.is_a_game and source.match.result):
            match = replace(source.match.seen_at(source.game.ply), game=main.at(source.game.ply))
            return replace(source, match=match, members=None)
        tags = {name: value for name, value in source.tags.items() if name not in _TAGS_OF_THE_GAME}
        return Record(Match.start(main, source.match.x, source.match.o), tags)

    # Walking

    def go_to(self, moves: Sequence[Move]) -> None:
        """Go to the position after `moves`. Any of them that are new join the tree."""
        root = self.game.nodes[0]
        self.game = self.game.main_line().at(0).along(moves)
        if self.game.nodes[0] is not root:
            self._save()

    def play(self, move: Move) -> None:
        self.go_to((*self.game.moves, move))

    def other_move(self, step: int) -> tuple[Move, ...]:
        """The way to another move at the latest fork, or else the next. Empty if there is none."""
        game = self.game
        plies = (*range(game.ply - 1, -1, -1), *range(game.ply, len(game.line)))
        fork = next((ply for ply in plies if len(game.nodes[ply].children) > 1), None)
        if fork is None:
            return ()
        tried = [child.move for child in game.nodes[fork].children if child.move]
        return (*game.line[:fork], tried[(tried.index(game.line[fork]) + step) % len(tried)])

    @property
    def left_the_game_at(self) -> int | None:
        """The ply where the way here left the game or the main line. None if it has not."""
        plies = self.game.forks_taken[:1]
        if self.played and self.game.ply > len(self.played):
            plies.append(len(self.played))
        return min(plies, default=None)

    # Editing

    def promote(self) -> None:
        """Promote the nearest variation, or else the moves that go on past the game's end."""
        if self.game.forks_taken:
            self._edit(self.game.promoted())
        else:
            self._leave_the_game()
            self._save()

    def delete(self, ply: int) -> None:
        """Delete the move that leads to `ply`, and all that follows it."""
        self._edit(self.game.at(ply).without_last_move())

    def comment(self, ply: int, text: str) -> None:
        self._edit(self.game.at(ply).commented(" ".join(text.split())).at(self.game.ply))

    def next_sign(self, ply: int) -> None:
        game = self.game.at(ply)
        self._edit(game.signed(_NEXT_SIGN[game.node.sign]).at(self.game.ply))

    def _edit(self, game: Game) -> None:
        self.game = game
        if game.main_line().moves[: len(self.played)] != self.played:
            self._leave_the_game()
        self._save()

    def _leave_the_game(self) -> None:
        self.is_a_game, self.file = False, self.file.studies.new_file()

    # Saving

    def retry(self) -> None:
        if self.save_error:
            self._save()

    def _save(self) -> None:
        tree, before = self.game.nodes[0], self.source.game.nodes[0]
        try:
            if tree == before and (self.is_a_game or not self.file.record):
                self.file.delete()
            elif self.file.is_saved or not _is_one_bare_move_more(tree, before):
                self.file.save(self.record)
        except OSError as error:
            self.save_error = cause(error)
        else:
            self.save_error = ""


def _is_one_bare_move_more(tree: Node, before: Node) -> bool:
    """Whether all that has changed is one idle try, which is not worth a file."""
    if (tree.comment, tree.sign, tree.size) != (before.comment, before.sign, before.size + 1):
        return False
    if tree.children[:-1] == before.children:
        return not (tree.children[-1].comment or tree.children[-1].sign)
    pairs = zip(tree.children, before.children, strict=False)
    changed = [(new, old) for new, old in pairs if new != old]
    return len(changed) == 1 and _is_one_bare_move_more(*changed[0])
