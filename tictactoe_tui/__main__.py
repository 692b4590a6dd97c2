import sys

from tictactoe_tui.cli import main

sys.exit(main())
