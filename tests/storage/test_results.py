"""Which games are rated, and whose they are."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.support.positions import in_the_present_format, match_after
from tictactoe_tui.coach.ratings import even_rating, rating_from
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Aids
from tictactoe_tui.match.actions import NextGame, Play, Redo, Resign, TakeAdvice, Undo
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.results import after_action
from tictactoe_tui.tables.local import LocalTable

WIN, LOSS = "1 4 2 5 3", "1 4 2 5 9 6"
SIGNED = Path(__file__).with_name("signed")


def person(home, name):
    profile = Profile(home / name, home / name)
    profile.change_settings(own_name=name)
    return profile


def play(table, moves):
    """Both sides' moves, with no engine."""
    for text in moves.split():
        state = table.match.game.state
        table._apply(state.turn, Play(state.parse_move(text)), by_person=True)
    return table


def game(profile, moves, level=Level.CLUB, aids=Aids.ON, **terms):
    match = match_after("classic", "", profile.settings.own_name or "You", level, **terms)
    record = Record.new(replace(match, aids=aids))
    return play(LocalTable(record, profile.games.new_file(), None), moves)


def rated(profile):
    return [game for game in profile.games.own_games() if game.is_rated]


def points(profile):
    return [game.points for game in rated(profile)]


@pytest.mark.parametrize(("moves", "result"), [(WIN, 1), (LOSS, 0)])
def test_a_rated_result_stands_through_undo_and_redo(profile, moves, result):
    table = game(profile, moves)
    table.send(Undo())
    assert table.match.mover
    assert points(profile) == [result]
    table.send(Redo())
    assert table.match.result
    assert points(profile) == [result]
    assert len(profile.games.entries()) == 1


def test_playing_on_from_before_a_rated_result_is_another_game_that_counts_nowhere(profile):
    table = game(profile, LOSS, best_of=3)
    table.send(Undo())
    play(table, "3")
    assert table.match.result.winner is Player.X
    assert len(profile.games.entries()) == 2
    assert [game.points for game in profile.games.own_games()] == [0]
    table.send(NextGame())
    assert table.match.series == (3, (1, 0, 0))


def test_the_same_games_give_the_same_rating_whatever_the_dates_of_their_files(profile):
    rng = Random(1)
    for _ in range(25):
        game(profile, rng.choice((WIN, LOSS)), rng.choice([*Level]))
    before = rating_from(rated(profile), "classic").history
    for path in profile.games.folder.iterdir():
        os.utime(path, (rng.random() * 1e9,) * 2)
    assert rating_from(rated(Profile.of_user()), "classic").history == before


@pytest.mark.parametrize("is_signed", [True, False])
def test_someone_elses_win_that_is_copied_in_is_not_yours(home, is_signed):
    ada, bob = person(home, "Ada"), person(home, "Bob")
    game(bob, LOSS)
    game(ada, WIN)
    (path,) = ada.games.folder.iterdir()
    lines = [line for line in path.read_text().split("\n") if is_signed or "[Owner" not in line]
    (bob.games.folder / path.name).write_text("\n".join(lines))
    assert points(person(home, "Bob")) == [0]
    assert len(bob.games.entries()) == 2


def test_the_games_in_the_folder_at_the_upgrade_stay_yours_through_a_change_of_name(home):
    ada = person(home, "Ada")
    game(ada, WIN)
    (path,) = ada.games.folder.iterdir()
    old = [line for line in path.read_text().split("\n") if line[:6] not in ("[Owner", "[Ended")]
    path.write_text("\n".join(old))
    next(ada.data_folder.glob("owner-*")).unlink()
    upgraded = person(home, "Ada")
    game(upgraded, LOSS)
    upgraded.change_settings(own_name="Countess")
    assert points(Profile(home / "Ada", home / "Ada")) == [1, 0]


def test_a_stored_folder_with_an_owner_opens_whole(home):
    shutil.copytree(SIGNED, home / "copy")
    profile = Profile(home / "copy", home / "copy")
    assert points(profile) == [1, 0]
    assert len(profile.games.entries()) == 3
    for entry in profile.games.entries():
        record, _ = profile.games.open(Path(entry.path))
        assert str(record) == in_the_present_format(entry.path)


def test_a_game_that_is_finished_in_two_windows_is_kept_twice_and_counts_once(profile):
    game(profile, "1 4 2 5")
    first, second = (LocalTable(*profile.games.latest_unfinished([]), None) for _ in range(2))
    play(first, "9 6")
    play(second, "3")
    assert len([*profile.games.folder.glob("*.ttt")]) == len(profile.games.entries()) == 2
    assert points(profile) == [0]


def test_the_even_opponent_follows_aided_games_and_the_rating_does_not(profile):
    start = even_rating(profile.games, "classic")
    game(profile, "5 1", Level.BEGINNER, Aids.COACH).send(Resign())
    game(profile, WIN, Level.CASUAL, Aids.COACH)
    assert even_rating(profile.games, "classic") != start
    assert rated(profile) == []


def test_a_rated_resignation_comes_back_with_redo(profile):
    table = game(profile, "5 1")
    for action in (Resign(), Undo(), Redo()):
        table.send(action)
    assert table.match.result.winner is Player.O
    assert points(profile) == [0]


def test_a_hint_in_a_window_that_has_fallen_behind_still_unrates_the_game(profile):
    game(profile, "1 4")
    first, second = (LocalTable(*profile.games.latest_unfinished([]), None) for _ in range(2))
    play(first, "2 5")
    second.send(TakeAdvice())
    play(first, "3")
    assert [game.is_rated for game in profile.games.own_games()] == [False]


@pytest.mark.parametrize("name", ["", "Ada"])
def test_your_games_stay_yours_on_a_new_machine(home, name):
    old = person(home / "old", name)
    game(old, WIN)
    shutil.copytree(old.games.folder, home / "new" / "games")
    if name:
        shutil.copy(old.settings_path, home / "new")
    assert points(Profile(home / "new", home / "new")) == [1]


def test_a_backup_from_before_signatures_is_yours_even_after_a_first_start(home, profile):
    game(other := person(home / "old", ""), WIN)
    (path,) = other.games.folder.iterdir()
    profile.games.folder.mkdir()
    copy = shutil.copy(path, profile.games.folder)
    assert points(Profile.of_user()) == []
    Path(copy).write_text(re.sub(r"\[Owner.*\n", "", path.read_text()))
    assert points(Profile.of_user()) == [1]


def test_a_game_keeps_the_time_at_which_it_ended():
    record = Record(match_after("classic", "1 4 2 5 3"), {"Ended": "2030-01-01T00:00:00.000+00:00"})
    assert after_action(record, TakeAdvice(), record.match).tags["Ended"].startswith("2030")
