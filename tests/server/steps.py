"""What people do at their screens."""

from tests.support.terminal import DOWN, ENTER


def named(person, name):
    person.sees("Your name").send(name + ENTER)
    return person


def in_the_lobby(person, name):
    return named(person, name).sees("Post a challenge")


def start_a_club_game(poster, taker, name):
    """Start an untimed game of Super, and return its players, X first."""
    poster.send("c")
    poster.sees("Best of").send(ENTER)
    taker.sees(f"{name}: Super").send(DOWN + ENTER)
    for person in (poster, taker):
        person.sees("X to move", " is here")
    return (poster, taker) if f"X {name}" in poster.text else (taker, poster)


def play(x, o, moves):
    """Play Classic moves in turn, starting with X. The last may end the game."""
    for number, move in enumerate(moves):
        (x, o)[number % 2].sees(f"{'XO'[number % 2]} to move").send(move)
        (o, x)[number % 2].sees(f"{'XO'[number % 2]} {move}")
