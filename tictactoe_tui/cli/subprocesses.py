"""The commands of our own subprocesses. Lower layers start them, but must not name `cli`."""

import sys

HOST_COMMAND = (sys.executable, "-m", "tictactoe_tui.cli.host_server")
VISITOR_COMMAND = (sys.executable, "-m", "tictactoe_tui.cli.visitor")
