"""The server's log, on stderr. No code or personal invite may ever go into it."""

import logging

from tictactoe_tui.text import printable

log = logging.getLogger("tictactoe_tui.server")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def start_the_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
