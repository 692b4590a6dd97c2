from contextlib import ExitStack

import pytest


@pytest.fixture
def launch(home):
    # Imported here, because Windows has no pty and still runs the other tests in this folder.
    from tests.support.terminal import COMMAND, Session, environment, patched_command

    with ExitStack() as stack:

        def launch(*arguments, command=COMMAND, patch="", controlling=True, **variables):
            """`patch` is Python code to run before the app starts."""
            program = patched_command(home, patch) if patch else [command]
            session = Session(
                [*program, *arguments], environment(home, **variables), controlling=controlling
            )
            return stack.enter_context(session)

        yield launch
