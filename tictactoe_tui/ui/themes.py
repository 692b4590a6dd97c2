"""The palettes as Textual themes. Each colour role is a variable of the stylesheet."""

from functools import lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.theme import Theme

from .palettes import BOLD_INKS, PALETTES, STANDING_OUT, Shade
from .terminal.detect import Colours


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
