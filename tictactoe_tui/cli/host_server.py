"""The entry point of a hosted game's server, which `remote.hosting` starts."""

import socket
import sys
from pathlib import Path

from tictactoe_tui.remote.hosting import HostOptions
from tictactoe_tui.server.run import run_host

from .arguments import VISITOR_COMMAND

if __name__ == "__main__":
    descriptor, folder, options = sys.argv[1:]
    link = socket.socket(fileno=int(descriptor))
    run_host(link, Path(folder), HostOptions.from_json(options), VISITOR_COMMAND)
