"""These are the rules of each variant, written for a newcomer."""

from .wording import Rule

SUPER = {
    "sending": Rule(
        "Your cell picks their board",
        "Nine small boards make one large board. X starts anywhere. After that, the cell you "
        "play sends your opponent to the board in the same place: a top-right cell sends them to "
        "the top-right board. They must play there.",
    ),
    "closing": Rule(
        "Boards close",
        "Three in a row wins a small board. A board that fills up with no line is a cat's game, "
        "a black square that counts for nobody. Either way it is closed.",
        spoken="Three in a row wins a small board. A board that fills up with no line is a cat's "
        "game, which counts for nobody. Either way it is closed.",
    ),
    "free move": Rule(
        "The free move",
        "Sent to a closed board, even one that the same move just closed? Then play in any open "
        "board. That is a gift, so take care before you give it.",
    ),
    "winning": Rule(
        "Winning",
        "Three won boards in a row win the game; three cat's games are nothing. Play goes on "
        "until then, or until every board is closed. {house_rule}",
    ),
}

QUANTUM = {
    "pairs": Rule(
        "Two boxes at once",
        "Each turn, put your letter in two different open boxes. These spooky marks carry the "
        "turn's number. Only one of the two will become a classic piece. Until then their boxes "
        "are entangled. A box holds any number of spooky marks.",
    ),
    "loops": Rule(
        "Loops",
        "A pair that joins two boxes already linked, directly or through others, closes a loop. "
        "Its two boxes turn red. The rest of the loop, and all that hangs from it, turns orange.",
        spoken="A pair that joins two boxes already linked, directly or through others, closes a "
        "loop. The whole loop then settles, with all that hangs from it.",
    ),
    "collapse": Rule(
        "The collapse",
        "The player who did not close the loop picks a red box. The closing mark becomes a "
        "classic piece there and pushes the other marks to their other boxes, all down the "
        "chain. Then the chooser makes their own move.",
        spoken="The player who did not close the loop picks one of the closing pair's boxes. The "
        "closing mark becomes a classic piece there and pushes the other marks to their other "
        "boxes, all down the chain. Then the chooser makes their own move.",
    ),
    "winning": Rule(
        "Winning",
        "Three classic pieces in a row win, judged once the collapse is over. {house_rule} If "
        "one box is left, X takes it with a single piece. A full board with no line is a draw.",
    ),
}

CLASSIC = {
    "winning": Rule(
        "Three in a row",
        "X starts, and you take turns to mark an empty cell. Three in a row wins: across, down "
        "or diagonally. A full board with no line is a draw.",
    ),
}
