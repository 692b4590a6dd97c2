"""What people do at their screens."""

import re

from tests.support.terminal import DOWN, END, ENTER, UP


def named(person, name):
    person.sees("Your name").send(name + ENTER)
    return person


def in_the_lobby(person, name, password="open sesame"):
    """Someone with no key is asked for a password too."""
    named(person, name).until(lambda: "Password:" in person.text or "Post a ch" in person.text)
    if "Password:" in person.text:
        person.send(password + ENTER)
    return person.sees("Post a challenge")


def post_a_challenge(person):
    person.send("n")
    person.sees("Best of").send(ENTER)
    return person.sees("Yours")


def open_the_menu(person):
    """Go from the lobby to the menu of things to do alone."""
    person.send(END + UP + ENTER)
    return person.sees("Saved games")


def free_the_seat(host):
    host.send("f")
    host.sees("Drop guest").send("d")
    host.sees("Free the seat?").send("y")


def start_a_club_game(poster, taker, name):
    """Start an untimed game of Super, and return its players, X first."""
    post_a_challenge(poster)
    taker.sees(f"{name}: Super").send(DOWN + ENTER)
    for person in (poster, taker):
        person.sees("X to move", " is here")
    is_x = poster.until(lambda: re.search("You play ([XO])", poster.text))[1] == "X"
    return (poster, taker) if is_x else (taker, poster)


def play(x, o, moves):
    """Play Classic moves in turn, starting with X. The last may end the game."""
    for number, move in enumerate(moves):
        (x, o)[number % 2].sees(f"{'XO'[number % 2]} to move").send(move)
        (o, x)[number % 2].sees(f"{'XO'[number % 2]} {move}")
