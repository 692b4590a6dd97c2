"""A screen without a board: a title, a body, and two lines of help or notice."""

from ..boards.base import Size
from ..canvas import Canvas, Text, wrapped
from ..widgets.pane import Placed
from .page import Frame, Page, draw_title

_MOST = Size(78, 30)


class Sheet(Page):
    heading = ""

    def draw_body(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def help_text(self) -> Text:
        return ()

    def aside(self) -> Text:
        return ()

    @property
    def body_size(self) -> Size:
        width, height = self.window
        return Size(min(width - 2, _MOST.width), min(height - 5, _MOST.height))

    def draw(self, window: Size) -> Frame:
        width, height = self.body_size
        x, y = (window.width - width) // 2, (window.height - height - 5) // 2
        body, status = Canvas(width, height), Canvas(width, 2)
        self.draw_body(body)
        status.write_lines(0, 0, wrapped(self.notice or self.help_text(), width))
        return {
            "title": Placed(x, y, draw_title(self.heading, self.aside(), width)),
            "body": Placed(x, y + 2, body),
            "status": Placed(x, y + height + 2, status),
        }
