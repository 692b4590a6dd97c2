"""These small pictures stand beside the rules. Their keys are those of `words/rules.py`."""

SUPER = {
    "sending": (
        " small board     large board",
        "   · │ · │ X       ┃   ┃ O",
        "  ───┼───┼───   ━━━╋━━━╋━━━",
        "   · │ · │ ·  →    ┃   ┃",
        "  ───┼───┼───   ━━━╋━━━╋━━━",
        "   · │ · │ ·       ┃   ┃",
    ),
    "closing": (
        "  X O ·          X O X",
        "  · X O  → X     X O O  → ■",
        "  · · X          O X X",
    ),
    "winning": (
        "   X ┃ O ┃ ■",
        "  ━━━╋━━━╋━━━",
        "   O ┃ X ┃      X wins",
        "  ━━━╋━━━╋━━━",
        "     ┃ O ┃ X",
    ),
}

QUANTUM = {
    "pairs": (
        "",
        "   1     · 2       · 3",
        "      X₁────X₁   O₂────O₂",
        "         ·         ·",
    ),
    "loops": (
        "  ╔ 1 ═══╗ ▛ 2 ▔▔▔▔▜ ╔ 3 ═══╗",
        "  ║   X₁━━━━X₁   O₂━━━━O₂   ║",
        "  ║   X₃ ║ ▙▁▁▁▁▁▁▁▟ ║ X₃   ║",
        "  ╚═══┃══╝           ╚═┃════╝",
        "      ┗━━━━━━━━━━━━━━━━┛",
    ),
    "collapse": (
        "",
        "  O picks box 1:  X₃  X₁  O₂",
        "",
        "  O picks box 3:  X₁  O₂  X₃",
    ),
    "winning": (
        "",
        " X₉ X₃ X₁  average 4.3, last 9",
        " X₅ O₂ X₇",
        " O₄ O₆ O₈  average 6.0, last 8",
    ),
}

CLASSIC = {
    "winning": (
        "   X │ O │",
        "  ───┼───┼───",
        "     │ X │ O    X wins",
        "  ───┼───┼───",
        "     │   │ X",
    ),
}
