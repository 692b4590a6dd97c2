"""What an input method or another keyboard layout types, from its bytes to the screen."""

import pytest
from textual.widgets import Input

from tests.support.driving import Driver
from tictactoe_tui.ui.navigation import OpenSettings
from tictactoe_tui.ui.terminal.input import InputParser

NOTICE = "keyboard layout is not Latin"


@pytest.fixture
def app(request):
    driver = Driver(getattr(request, "param", "classic"))
    yield driver
    driver.close()


def type_text(app, text):
    return app.post(*InputParser().feed(text.encode()))


def test_a_decimal_digit_of_any_script_plays_and_a_full_width_letter_is_its_key(app):
    type_text(app, "５١९²½７Ｕ")
    assert app.moves == "5 1 9"


def test_a_letter_of_another_script_gets_a_notice_until_the_next_key(app):
    type_text(app, "5")
    for letter in "гГθعㅕ":
        assert NOTICE in type_text(app, letter)
        assert NOTICE not in type_text(app, "éµẞ")
    assert app.moves == "5"


@pytest.mark.parametrize("app", [OpenSettings()], indirect=True)
def test_a_text_field_gets_the_characters_as_typed(app):
    field = app.screen.query(Input).first()
    field.focus()
    app.post()
    assert NOTICE not in type_text(app, "Гг５Ｕ")
    assert field.value.endswith("Гг５Ｕ")
