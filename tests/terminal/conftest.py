from contextlib import ExitStack

import pytest


@pytest.fixture
def launch(home):
    # Imported here, because Windows has no pty and still runs the other tests in this folder.
    from tests.support.terminal import COMMAND, Session, environment

    with ExitStack() as stack:

        def launch(*arguments, command=COMMAND, controlling=True, **variables):
            session = Session(
                [command, *arguments], environment(home, **variables), controlling=controlling
            )
            return stack.enter_context(session)

        yield launch
