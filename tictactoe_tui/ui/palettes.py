"""The shade of each colour role, in every theme and colour depth.

The 256- and 16-colour shades are chosen, not computed: rounding turns dark tints black and
merges orange with red. With 16 colours, backgrounds keep to the eight that the console has.
"""

#: In true colour, as one of the 256, and as one of the 16.
Shade = tuple[str, int, str]
Shades = dict[str, Shade]

_DARK: Shades = {
    "page": ("#12151c", 233, "black"),
    "text": ("#d5dae5", 253, "white"),
    "strong": ("#f4f6fb", 231, "bright_white"),
    "muted": ("#8d96aa", 246, "white"),
    "faint": ("#4d566b", 240, "cyan"),
    "frame": ("#a9b1c4", 249, "bright_white"),
    "accent": ("#f5cd74", 222, "bright_yellow"),
    "select": ("#2b3652", 238, "blue"),
    "good": ("#7fd6a0", 114, "bright_green"),
    "x": ("#6fbcff", 75, "bright_cyan"),
    "o": ("#f7a1d4", 218, "bright_magenta"),
    "x_on_light": ("#1155b3", 25, "blue"),
    "o_on_light": ("#ad1f70", 125, "magenta"),
    "cursor": ("#f5cd74", 222, "yellow"),
    "hint": ("#8fe3b0", 121, "cyan"),
    "on_cursor": ("#1b1604", 16, "black"),
    "go": ("#37865f", 29, "green"),
    "go_cell": ("#dcecdf", 194, "white"),
    "go_line": ("#5a9274", 65, "green"),
    "on_go": ("#f0fff5", 231, "black"),
    "stop": ("#48282f", 52, "black"),
    "stop_cell": ("#2a2c34", 236, "black"),
    "stop_line": ("#84505a", 95, "red"),
    "tile": ("#1d222d", 235, "black"),
    "x_tile": ("#172a42", 235, "black"),
    "o_tile": ("#352132", 235, "black"),
    "cat_tile": ("#7b8294", 244, "white"),
    "black": ("#000000", 16, "black"),
    "red": ("#ff6b76", 203, "bright_red"),
    "red_tile": ("#3a1d25", 235, "black"),
    "orange": ("#f7a649", 215, "bright_yellow"),
    "orange_tile": ("#2f2519", 235, "black"),
    # One accent for each pair of spooky marks: cool for X, warm for O.
    "pair1": ("#6fbcff", 75, "bright_cyan"),
    "pair3": ("#5fe0d2", 80, "bright_green"),
    "pair5": ("#a3adff", 147, "bright_cyan"),
    "pair7": ("#93e29b", 114, "bright_green"),
    "pair9": ("#c2e7ff", 153, "bright_white"),
    "pair2": ("#f7a1d4", 218, "bright_magenta"),
    "pair4": ("#ffbfa3", 216, "bright_yellow"),
    "pair6": ("#dba4ff", 183, "bright_magenta"),
    "pair8": ("#f0e08e", 229, "bright_yellow"),
}

_LIGHT: Shades = _DARK | {
    "page": ("#f7f5f0", 231, "white"),
    "text": ("#2b303b", 236, "black"),
    "strong": ("#11141a", 16, "black"),
    "muted": ("#646b7a", 242, "black"),
    "faint": ("#adb0b8", 248, "black"),
    "frame": ("#444b5a", 238, "black"),
    "accent": ("#8f5f00", 94, "blue"),
    "select": ("#dde4f5", 189, "cyan"),
    "good": ("#1b7544", 28, "blue"),
    "x": ("#1155b3", 25, "blue"),
    "o": ("#ad1f70", 125, "magenta"),
    "go": ("#58b083", 72, "green"),
    "go_cell": ("#ffffff", 231, "white"),
    "go_line": ("#4d9670", 65, "green"),
    "on_go": ("#06240f", 16, "black"),
    "stop": ("#e8bfbf", 181, "white"),
    "stop_cell": ("#dddcdc", 253, "white"),
    "stop_line": ("#b57e82", 138, "red"),
    "tile": ("#ebe8e1", 255, "white"),
    "x_tile": ("#d8e7fa", 153, "white"),
    "o_tile": ("#f8dcec", 225, "white"),
    "cat_tile": ("#c3c5cb", 251, "white"),
    "red": ("#c4202f", 160, "red"),
    "red_tile": ("#fbdcdc", 224, "white"),
    "orange": ("#a85a00", 130, "black"),
    "orange_tile": ("#fdecd0", 230, "yellow"),
    "pair1": ("#1155b3", 25, "blue"),
    "pair3": ("#00726d", 23, "blue"),
    "pair5": ("#4b45c4", 56, "blue"),
    "pair7": ("#24712f", 22, "blue"),
    "pair9": ("#1d4560", 24, "blue"),
    "pair2": ("#ad1f70", 125, "magenta"),
    "pair4": ("#a8431c", 124, "magenta"),
    "pair6": ("#8530ad", 91, "magenta"),
    "pair8": ("#7a6200", 94, "magenta"),
}

# Blue against amber, which every common kind of colour blindness tells apart.
_COLOUR_BLIND: Shades = (
    _DARK
    | {
        "good": ("#7cc7ff", 117, "bright_cyan"),
        "o": ("#f2d857", 221, "bright_yellow"),
        "o_on_light": ("#7d4a00", 94, "black"),
        "o_tile": ("#322d17", 235, "black"),
        "hint": ("#8fcaff", 117, "cyan"),
        "go": ("#2a74b8", 25, "cyan"),
        "go_cell": ("#e0edf9", 195, "white"),
        "go_line": ("#5586b4", 67, "blue"),
        "stop": ("#3d2f24", 234, "black"),
        "stop_line": ("#80654d", 95, "red"),
        "red": ("#f0563c", 202, "bright_red"),
        "orange": ("#ffd9a0", 223, "bright_yellow"),
    }
    | {f"pair{n}": _DARK["x"] for n in (1, 3, 5, 7, 9)}
    | {f"pair{n}": ("#f2d857", 221, "bright_yellow") for n in (2, 4, 6, 8)}
)


def _with_chips(shades: Shades) -> Shades:
    chips = {f"{p}_chip": (*shades[p][:2], shades[p][2].removeprefix("bright_")) for p in "xo"}
    return shades | chips | {"on_chip": shades["page"]}


PALETTES = {
    "dark": _with_chips(_DARK),
    "light": _with_chips(_LIGHT),
    "colour-blind": _with_chips(_COLOUR_BLIND),
}
BOLD_INKS = {"strong", "accent", "x", "o", "x_on_light", "o_on_light", "on_cursor", "on_go"}
BOLD_INKS |= {f"pair{n}" for n in range(1, 10)}
#: With no colour, these backgrounds are drawn in reverse.
STANDING_OUT = {"cursor", "select", "x_chip", "o_chip"}
