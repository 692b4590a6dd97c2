"""The palettes, in which each colour has a role, and the Textual themes that are made of them.

The 256- and 16-colour shades are chosen, not computed: rounding turns dark tints black and
merges orange with red. The darkest red and green of the 256 glare on several boards at once, and
they have no dark orange, so there the lines carry the colour.
"""

from functools import lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.theme import Theme

from .terminal.detect import Colours

#: In true colour, as one of the 256, and as one of the 16. -1 and "default" are the terminal's own.
Shade = tuple[str, int, str]
Palette = dict[str, Shade]

_OWN: Shade = ("default", -1, "default")

_DARK: Palette = {
    "page": ("#12151c", 233, "black"),
    "bar": ("#191d27", 234, "black"),
    "tile": ("#1b202a", 234, "black"),
    "box": ("#232a38", 236, "black"),
    "select": ("#2b3652", 237, "black"),
    "text": ("#d5dae5", 253, "white"),
    "strong": ("#f4f6fb", 231, "bright_white"),
    "muted": ("#9aa3b6", 248, "white"),
    "faint": ("#4d566b", 240, "bright_black"),
    "frame": ("#76819b", 244, "white"),
    "accent": ("#f5cd74", 222, "bright_yellow"),
    "good": ("#7fd6a0", 114, "bright_green"),
    "red": ("#ff7581", 210, "bright_red"),
    "orange": ("#f7a649", 215, "yellow"),
    "red_line": ("#ff4d5e", 203, "bright_red"),
    "orange_line": ("#f58a1f", 208, "yellow"),
    "red_tile": ("#4a1019", 52, "black"),
    "orange_tile": ("#261e19", 235, "black"),
    # The players: as letters, as letters and threads that recede, as chips and as a tint.
    "x": ("#6fbcff", 117, "bright_cyan"),
    "o": ("#f7a1d4", 218, "bright_magenta"),
    "x_quiet": ("#6f9fcc", 110, "cyan"),
    "o_quiet": ("#c48bb0", 175, "bright_magenta"),
    "x_dim": ("#4a7db0", 67, "cyan"),
    "o_dim": ("#a76d93", 132, "magenta"),
    "x_chip": ("#6fbcff", 117, "cyan"),
    "o_chip": ("#f7a1d4", 218, "bright_magenta"),
    "x_tile": ("#16263b", 234, "black"),
    "o_tile": ("#2e1e2d", 234, "black"),
    # Other chips, and the one ink that all chips take.
    "cursor": ("#f5cd74", 222, "yellow"),
    "hint": ("#7fe0a6", 121, "green"),
    "played": ("#b9a7ff", 147, "white"),
    "alarm": ("#ff7581", 210, "bright_red"),
    "on_chip": ("#10131a", 16, "black"),
    # Super: where you may play, and where you may not.
    "go": ("#17432f", 22, "black"),
    "go_wide": ("#17432f", 235, "black"),
    "go_line": ("#3f8a65", 71, "green"),
    "go_frame": ("#5fdb98", 84, "bright_green"),
    "key": ("#dcecdf", 157, "white"),
    "on_key": ("#17432f", 22, "black"),
    "pip": ("#f0fff5", 157, "bright_white"),
    "stop": ("#251a1f", 234, "black"),
    "stop_line": ("#693b44", 95, "red"),
    "stop_dot": ("#7c7880", 243, "bright_black"),
    "cat_tile": ("#6d7486", 243, "white"),
    "black": ("#000000", 16, "black"),
}

_LIGHT: Palette = _DARK | {
    "page": ("#f9f7f2", 231, "bright_white"),
    "bar": ("#f0ede6", 255, "white"),
    "tile": ("#eeebe4", 255, "bright_white"),
    "box": ("#e9e6df", 254, "bright_white"),
    "select": ("#dde4f5", 255, "bright_white"),
    "text": ("#2b303b", 236, "black"),
    "strong": ("#11141a", 16, "black"),
    "muted": ("#59606f", 240, "black"),
    "faint": ("#adb0b8", 248, "bright_black"),
    "frame": ("#666e80", 242, "black"),
    "accent": ("#835600", 94, "blue"),
    "good": ("#176b3d", 22, "blue"),
    "red": ("#b81c2b", 124, "red"),
    "orange": ("#9a5000", 130, "black"),
    "red_line": ("#d01c2e", 160, "red"),
    "orange_line": ("#ee8a12", 208, "yellow"),
    "red_tile": ("#fdd9da", 224, "bright_white"),
    "orange_tile": ("#fde6c4", 223, "bright_white"),
    "x": ("#1155b3", 25, "blue"),
    "o": ("#a81c6c", 125, "magenta"),
    "x_quiet": ("#3d659c", 25, "blue"),
    "o_quiet": ("#964a76", 125, "magenta"),
    "x_dim": ("#5b89c7", 68, "bright_blue"),
    "o_dim": ("#bd5f96", 132, "magenta"),
    "x_chip": ("#1f66c7", 26, "blue"),
    "o_chip": ("#b8307c", 125, "magenta"),
    "x_tile": ("#e0ecfb", 195, "bright_white"),
    "o_tile": ("#f9daf1", 225, "bright_white"),
    "cursor": ("#946200", 94, "black"),
    "hint": ("#177a45", 28, "bright_blue"),
    "played": ("#6546c4", 56, "black"),
    "alarm": ("#b81c2b", 124, "red"),
    "on_chip": ("#ffffff", 231, "bright_white"),
    **dict.fromkeys(("go", "go_wide"), ("#c3ead0", 194, "bright_white")),
    "go_line": ("#5aa97a", 71, "green"),
    "go_frame": ("#13804a", 28, "green"),
    "key": ("#ffffff", 231, "bright_green"),
    "on_key": ("#14502f", 22, "black"),
    "pip": ("#176b3d", 22, "black"),
    "stop": ("#eeebe5", 255, "bright_white"),
    "stop_line": ("#d6a3a3", 174, "red"),
    "stop_dot": ("#86828a", 244, "bright_black"),
    "cat_tile": ("#c3c5cb", 251, "white"),
}

# Blue against amber, which every common kind of colour blindness tells apart.
_COLOUR_BLIND: Palette = _DARK | {
    "good": ("#8fd0ff", 117, "bright_cyan"),
    "x": ("#7cc4ff", 117, "bright_cyan"),
    "o": ("#f2d857", 221, "bright_yellow"),
    "o_quiet": ("#b8a650", 143, "yellow"),
    "o_dim": ("#9c8c3c", 136, "yellow"),
    "o_chip": ("#f2d857", 221, "yellow"),
    "o_tile": ("#2b2716", 234, "black"),
    "accent": ("#ffffff", 231, "bright_white"),
    "cursor": ("#ffffff", 231, "bright_white"),
    "hint": ("#8fe3e0", 123, "bright_cyan"),
    "go": ("#15385c", 17, "black"),
    "go_wide": ("#15385c", 235, "black"),
    "go_line": ("#4a80b5", 67, "cyan"),
    "go_frame": ("#8fd0ff", 117, "bright_cyan"),
    "key": ("#b4c6d8", 152, "white"),
    "on_key": ("#0d2238", 17, "black"),
    "stop": ("#211c18", 234, "black"),
    "stop_line": ("#634d3a", 94, "red"),
    "red": ("#ff7a55", 209, "bright_red"),
    "orange": ("#ffd9a0", 223, "yellow"),
    "red_line": ("#ff7a55", 209, "bright_red"),
    "orange_line": ("#c9a56a", 179, "yellow"),
    "red_tile": ("#521408", 52, "black"),
}

# The page may be any colour, so nothing is tinted, and inks lie halfway between black and white.
_TERMINAL: Palette = (
    _DARK
    | dict.fromkeys(
        ("page", "bar", "tile", "box", "select", "text", "strong", "muted", "pip"), _OWN
    )
    | dict.fromkeys(("go", "go_wide", "stop", "x_tile", "o_tile", "red_tile", "orange_tile"), _OWN)
    | {
        "faint": ("#767b88", 243, "bright_black"),
        "frame": _OWN,
        "accent": ("#a07400", 136, "default"),
        "good": ("#22904f", 29, "default"),
        **dict.fromkeys(("red", "red_line"), ("#e0404a", 167, "red")),
        "orange": ("#c56a00", 166, "default"),
        "orange_line": ("#e07b00", 208, "yellow"),
        **dict.fromkeys(("x", "x_quiet"), ("#2f80dc", 32, "bright_blue")),
        **dict.fromkeys(("o", "o_quiet"), ("#d1479b", 163, "magenta")),
        "x_dim": ("#5a82ad", 67, "bright_blue"),
        "o_dim": ("#a8708f", 132, "magenta"),
        "x_chip": ("#2470c8", 26, "bright_blue"),
        "o_chip": ("#c0388a", 162, "magenta"),
        "cursor": ("#946a00", 94, "bright_black"),
        "hint": ("#1c8046", 28, "bright_black"),
        "played": ("#7a5cd6", 62, "bright_black"),
        "alarm": ("#d0303c", 160, "red"),
        "on_chip": ("#ffffff", 231, "bright_white"),
        "go_line": ("#22904f", 29, "green"),
        "go_frame": ("#22904f", 29, "green"),
        "key": ("#c6e6cd", 151, "white"),
        "on_key": ("#10131a", 16, "black"),
        "stop_line": ("#a05a62", 131, "red"),
    }
)

PALETTES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND, "terminal": _TERMINAL}
BOLD_INKS = {"strong", "accent", "x", "o", "on_chip", "pip"}
#: With no colour, these backgrounds are drawn in reverse.
STANDING_OUT = {"cursor", "select", "x_chip", "o_chip", "hint", "played", "alarm"}


def theme_for(name: str, colours: Colours) -> Theme:
    variables = {role: _css(role, shade, colours) for role, shade in PALETTES[name].items()}
    # With 16 colours bold means brighter, which would wash out dark ink on a light cell.
    variables["weight"] = "none" if colours == "16" else "bold"
    can_blend = not variables["page"].startswith("ansi_")
    variables["veil"] = f"{variables['page']} 60%" if can_blend else "transparent"
    # Textual derives its own variables from these, and cannot from the terminal's colours.
    base = {
        role: shade[0] for role, shade in PALETTES["light" if name == "light" else "dark"].items()
    }
    return Theme(
        f"{name}-{colours}",
        primary=base["accent"],
        foreground=base["text"],
        background=base["page"],
        surface=base["tile"],
        dark=name != "light",
        variables=variables,
    )


def _css(role: str, shade: Shade, colours: Colours) -> str:
    true, indexed, named = shade
    if colours == "none":
        return "ansi_white" if role in STANDING_OUT else "ansi_default"
    if colours == "16" or indexed < 0:
        return f"ansi_{named}"
    return true if colours == "true" else RichColor.from_ansi(indexed).get_truecolor().hex


def style_of(app: App[Any], ink: str, paper: str = "page") -> Style:
    """Return the style of two colour roles, for a widget that draws its own lines."""
    variables = app.current_theme.variables
    is_bold = ink in BOLD_INKS and variables["weight"] == "bold"
    return _style(variables[ink], variables[paper], is_bold)


@lru_cache(maxsize=1024)
def _style(ink: str, paper: str, is_bold: bool) -> Style:
    background = Color.parse(paper).rich_color
    return Style(color=Color.parse(ink).rich_color, bgcolor=background, bold=is_bold or None)
