"""The words and diagrams behind `?`."""

from typing import NamedTuple


class Section(NamedTuple):
    heading: str
    text: str
    diagram: tuple[str, ...] = ()


RULES = {
    "super": (
        Section(
            "Your cell picks their board",
            "Nine small boards make one large board. X starts anywhere. After that, the cell you "
            "play sends your opponent to the board in the same place: a top-right cell sends them "
            "to the top-right board. They must play there.",
            (
                " small board     large board",
                "   · │ · │ X       ┃   ┃ O",
                "  ───┼───┼───   ━━━╋━━━╋━━━",
                "   · │ · │ ·  →    ┃   ┃",
                "  ───┼───┼───   ━━━╋━━━╋━━━",
                "   · │ · │ ·       ┃   ┃",
            ),
        ),
        Section(
            "Boards close",
            "Three in a row wins a small board. A board that fills up with no line is a cat's "
            "game, a black square that counts for nobody. Either way it is closed.",
            ("  X O ·          X O X", "  · X O  → X     X O O  → ■", "  · · X          O X X"),
        ),
        Section(
            "The free move",
            "Sent to a closed board, even one that the same move just closed? Then play in any "
            "open board. That is a gift, so the screen warns before you give it.",
        ),
        Section(
            "Winning",
            "Three won boards in a row win the game; three cat's games are nothing. Play goes on "
            "until then, or until every board is closed. {house_rule}",
            (
                "   X ┃ O ┃ ■",
                "  ━━━╋━━━╋━━━",
                "   O ┃ X ┃      X wins",
                "  ━━━╋━━━╋━━━",
                "     ┃ O ┃ X",
            ),
        ),
    ),
    "quantum": (
        Section(
            "Two boxes at once",
            "Each turn, put your letter in two different open boxes. These spooky marks carry the "
            "turn's number. Only one of the two will turn out to be real, and until then their "
            "boxes are entangled. A box holds any number of spooky marks.",
            (
                "",
                "  ╭ 1 ───╮╭ 2 ───╮╭ 3 ───╮",
                "  │X₁    ││X₁ O₂ ││   O₂ │",
                "  ╰──────╯╰──────╯╰──────╯",
            ),
        ),
        Section(
            "Loops",
            "A pair that joins two boxes already linked, directly or through others, closes a "
            "loop. Its two boxes turn red. The rest of the loop, and all that hangs from it, "
            "turns orange.",
            (
                "",
                "  ╔ 1 ═══╗┌ 2 ╌╌╌┐╔ 3 ═══╗",
                "  ║X₁  X₃║╎X₁ O₂ ╎║O₂  X₃║",
                "  ╚══════╝└╌╌╌╌╌╌┘╚══════╝",
            ),
        ),
        Section(
            "The collapse",
            "The player who did not close the loop picks a red box. The closing mark becomes a "
            "classic piece there and pushes the other marks to their other boxes, all down the "
            "chain. Then the chooser makes their own move.",
            ("", "  O picks box 1:  X₃  X₁  O₂", "", "  O picks box 3:  X₁  O₂  X₃"),
        ),
        Section(
            "Winning",
            "Three classic pieces in a row win, judged once the collapse is over. {house_rule} "
            "If one box is left, X takes it with a single piece. A full board with no line is "
            "a draw.",
            ("", " X₉ X₃ X₁  average 4.3, last 9", " X₅ O₂ X₇", " O₄ O₆ O₈  average 6.0, last 8"),
        ),
    ),
    "classic": (
        Section(
            "Three in a row",
            "X starts, and you take turns to mark an empty cell. Three in a row wins: across, "
            "down or diagonally. A full board with no line is a draw.",
            (
                "   X │ O │",
                "  ───┼───┼───",
                "     │ X │ O    X wins",
                "  ───┼───┼───",
                "     │   │ X",
            ),
        ),
    ),
}

KEYS = (
    ("←↑↓→  h j k l", "move the cursor"),
    ("enter  space", "play the cell, pick the box or collapse there"),
    ("1-9", "play by number: the digits on the board say which is which"),
    ("esc", "take back half a move, or go back"),
    ("u  r", "undo, redo"),
    ("i  a", "a hint with its reason; live analysis on or off"),
    ("v", "review a finished game, move by move"),
    ("c", "copy the record to the clipboard"),
    ("n  e", "start a new game, or end this one and go to the menu"),
    ("q  ctrl+c", "quit: the game is saved, and Resume brings it back"),
)
