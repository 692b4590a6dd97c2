"""The small pictures beside the rules, by the heading of their section."""

SUPER = {
    "Your cell picks their board": (
        " small board     large board",
        "   · │ · │ X       ┃   ┃ O",
        "  ───┼───┼───   ━━━╋━━━╋━━━",
        "   · │ · │ ·  →    ┃   ┃",
        "  ───┼───┼───   ━━━╋━━━╋━━━",
        "   · │ · │ ·       ┃   ┃",
    ),
    "Boards close": (
        "  X O ·          X O X",
        "  · X O  → X     X O O  → ■",
        "  · · X          O X X",
    ),
    "Winning": (
        "   X ┃ O ┃ ■",
        "  ━━━╋━━━╋━━━",
        "   O ┃ X ┃      X wins",
        "  ━━━╋━━━╋━━━",
        "     ┃ O ┃ X",
    ),
}

QUANTUM = {
    "Two boxes at once": (
        "",
        "  ╭ 1 ───╮╭ 2 ───╮╭ 3 ───╮",
        "  │X₁    ││X₁ O₂ ││   O₂ │",
        "  ╰──────╯╰──────╯╰──────╯",
    ),
    "Loops": (
        "",
        "  ╔ 1 ═══╗┌ 2 ╌╌╌┐╔ 3 ═══╗",
        "  ║X₁  X₃║╎X₁ O₂ ╎║O₂  X₃║",
        "  ╚══════╝└╌╌╌╌╌╌┘╚══════╝",
    ),
    "The collapse": (
        "",
        "  O picks box 1:  X₃  X₁  O₂",
        "",
        "  O picks box 3:  X₁  O₂  X₃",
    ),
    "Winning": (
        "",
        " X₉ X₃ X₁  average 4.3, last 9",
        " X₅ O₂ X₇",
        " O₄ O₆ O₈  average 6.0, last 8",
    ),
}

CLASSIC = {
    "Three in a row": (
        "   X │ O │",
        "  ───┼───┼───",
        "     │ X │ O    X wins",
        "  ───┼───┼───",
        "     │   │ X",
    ),
}
