"""The keys of the analysis board. The board's own come first while a move is being chosen."""

from textual.binding import Binding, BindingType

from ..board.game_screen import COPY_KEY, ENGINE_KEY, HINT_KEY


def _unlisted(keys: str, action: str, tooltip: str = "", shown: str | None = None) -> Binding:
    """A key that is left out of the bar. Only the help names it."""
    return Binding(keys, action, show=False, key_display=shown, tooltip=tooltip)


KEYS: list[BindingType] = [
    Binding("right,l", "step(1)", "Step", key_display="←→", tooltip="a move back or on (or u r)"),
    _unlisted("r", "step(1)"),
    _unlisted("left,h,u,backspace", "step(-1)"),
    _unlisted("home", "step(-999)", "the start, the end of this line", "home end"),
    _unlisted("end", "step(999)"),
    Binding(
        "down,j",
        "seek(1)",
        "Mistakes",
        key_display="↑↓",
        tooltip="the previous or next mistake; before a review, the start or the end",
    ),
    _unlisted("up,k", "seek(-1)"),
    Binding(
        "enter",
        "try",
        "Try",
        key_display="enter",
        tooltip="try a move: Enter shows the cursor, and again plays. In the summary, try again",
    ),
    Binding("v", "summary", "Summary", tooltip="how the game went, and its costliest moves"),
    _unlisted("w", "why", "draw what follows a mistake; again, what follows the better move"),
    ENGINE_KEY,
    _unlisted("tab", "pick(1)", "pick the engine's next line; with shift, the one before"),
    _unlisted("shift+tab", "pick(-1)"),
    _unlisted("space", "follow", "play the next move of the picked line, or else of the game"),
    HINT_KEY,
    Binding("p", "play_on", "Play on", tooltip="play on from here against the computer"),
    _unlisted("n", "new", "a new game from here, between the same players"),
    _unlisted("right_square_bracket", "switch(1)", "another move that was tried here", "[ ]"),
    _unlisted("left_square_bracket", "switch(-1)"),
    _unlisted("t", "comment", "type a comment on this move"),
    _unlisted("exclamation_mark", "sign", "give this move a sign: ! ?! ? ?? or none", "!"),
    _unlisted("m", "promote", "make this variation the main line"),
    _unlisted("d,delete", "delete", "delete this move and all after it"),
    COPY_KEY,
    Binding("escape", "leave", "Back", tooltip="back to the game's own line, and from there out"),
    Binding("question_mark,f1", "rules", "Keys", tooltip="these keys, and the rules"),
]
