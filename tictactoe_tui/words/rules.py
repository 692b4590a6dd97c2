"""The rules of each variant, for a newcomer. `{house_rule}` stands for the tiebreak in force."""

SUPER = {
    "Your cell picks their board": (
        "Nine small boards make one large board. X starts anywhere. After that, the cell you "
        "play sends your opponent to the board in the same place: a top-right cell sends them to "
        "the top-right board. They must play there."
    ),
    "Boards close": (
        "Three in a row wins a small board. A board that fills up with no line is a cat's game, "
        "a black square that counts for nobody. Either way it is closed."
    ),
    "The free move": (
        "Sent to a closed board, even one that the same move just closed? Then play in any open "
        "board. That is a gift, so the screen warns before you give it."
    ),
    "Winning": (
        "Three won boards in a row win the game; three cat's games are nothing. Play goes on "
        "until then, or until every board is closed. {house_rule}"
    ),
}

QUANTUM = {
    "Two boxes at once": (
        "Each turn, put your letter in two different open boxes. These spooky marks carry the "
        "turn's number. Only one of the two will turn out to be real, and until then their boxes "
        "are entangled. A box holds any number of spooky marks."
    ),
    "Loops": (
        "A pair that joins two boxes already linked, directly or through others, closes a loop. "
        "Its two boxes turn red. The rest of the loop, and all that hangs from it, turns orange."
    ),
    "The collapse": (
        "The player who did not close the loop picks a red box. The closing mark becomes a "
        "classic piece there and pushes the other marks to their other boxes, all down the "
        "chain. Then the chooser makes their own move."
    ),
    "Winning": (
        "Three classic pieces in a row win, judged once the collapse is over. {house_rule} If "
        "one box is left, X takes it with a single piece. A full board with no line is a draw."
    ),
}

CLASSIC = {
    "Three in a row": (
        "X starts, and you take turns to mark an empty cell. Three in a row wins: across, down "
        "or diagonally. A full board with no line is a draw."
    ),
}
