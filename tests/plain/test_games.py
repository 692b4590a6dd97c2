import random
import signal
import sys

import pytest

from tictactoe_tui.cli import main
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.records.reader import parse_record

from .conftest import PATIENCE, finish, read_until, send

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="signals and pipes differ")


def saved_record(profile):
    (path,) = profile.games.folder.glob("*.ttt")
    return profile.games.open(path)[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_is_told_and_saved(play, profile, variant):
    game, chance = Game.start(variant), random.Random(1)
    while not game.state.outcome:
        game = game.play(chance.choice(game.state.legal_moves()))
    questions = ("board", "board 5", "moves")
    said = play(variant, *(line for move in game.moves for line in (move, *questions)))
    told = [line.split()[2].rstrip(":") for line in said if line[1:8] == " plays "]
    assert told == [str(move) for move in game.moves]
    assert said[-1].startswith(game.state.outcome.headline)
    assert saved_record(profile).game.moves == game.moves


def test_super_says_what_is_won_and_where_you_are_sent(play):
    said = play("super", *["51", "15", "52", "25", "53", "35", "board 5"])
    assert (
        "X plays 53: centre board, top-right cell. That wins the centre board. "
        "X has won board 5. O is sent to board 3."
    ) in said
    assert any(
        line.endswith("Board 5 is closed, so X may play in any open board.") for line in said
    )
    assert said[-2] == "Board 5, centre, is closed: X has won it."


def test_quantum_says_the_loop_and_what_each_collapse_would_do(play):
    assert play("quantum", "1-2", "2-6", "1-2")[-5:] == [
        "X plays 1-2: spooky X3 in boxes 1 and 2. That closes a loop through boxes 1 and 2.",
        "Player 1 closes a loop.",
        "@1 would settle X3 in box 1, X1 in box 2 and O2 in box 6.",
        "@2 would settle X3 in box 2, X1 in box 1 and O2 in box 6.",
        "O to collapse. Player 2, choose box 1 or box 2 for X3.",
    ]


def test_undo_redo_and_resume(play, profile):
    said = play("classic", "5", "1", "undo", "undo", "redo", "quit", "9")
    assert "Taken back: 1." in said
    said = play("resume", "5", "resign")
    assert "The centre cell is already taken by X." in said
    assert said[-1] == "X wins. Player 1 won: Player 2 resigned."
    assert saved_record(profile).match.result


def test_a_line_waits_for_the_computer(play):
    said = play("classic --vs master --as o", "moves")
    assert said[-3].startswith("Played: X ")
    assert said[-1].startswith("O to move")


def test_the_computer_answers_an_offer(play):
    said = play("classic --vs master --moves 5", "draw")
    assert said[-1].startswith("Draw.")


@pytest.mark.parametrize("lines", [("5", "board"), ("5", "hint"), ("hint", "hint", "5")])
def test_a_hint_takes_the_unaided_mark_away(play, profile, lines):
    play("classic --vs beginner", *lines)
    assert saved_record(profile).is_unaided == ("hint" not in lines)


def test_a_series_goes_on_by_itself(play):
    said = play("classic --best-of 3 --clock 90+0", *"14253", "resign")
    assert "Time left: X 90 minutes; O 90 minutes." in said
    assert "Game 2 of 3. X is Player 2. O is Player 1." in said
    assert "Player 1 won the series 2 to 0." in said


def test_a_flag_is_told_while_nothing_is_typed(start):
    game = start("classic --clock 0.002+0")
    send(game, ["5"])
    read_until(game, "X wins. Player 1 won: Player 2 ran out of time.")
    assert finish(game) == []


def test_bad_lines_are_answered_and_play_goes_on(start):
    junk = b"\xff\xfe\n\x1b[2J\x00\n" + b"7" * 3_000_000 + b"\nboard 0\n\n 5 \r\n1"
    said = finish(start("classic --ascii"), junk)
    assert [line[:9] for line in said if " plays " in line] == ["X plays 5", "O plays 1"]
    assert max(map(len, said)) < 100


@pytest.mark.parametrize("name", ["Jared boxer", "★ Ada ╔═╗", "O₂ 1–0 🦊", "🦊", "A  . B"])
def test_a_name_stays_as_it_is(start, profile, name):
    profile.change_settings(first_name=name)
    said = start("quantum --best-of 1").communicate(b"1-2\nresign\n", PATIENCE)[0].decode()
    assert f"X to move. {name}, put X1 in any two open boxes." in said
    assert f"{name} won the series 1 to 0." in said


def test_a_game_that_cannot_be_saved_is_printed(start, profile):
    profile.data_folder.mkdir(parents=True, exist_ok=True)
    profile.games.folder.write_text("")
    said = start("classic").communicate(b"5\n", PATIENCE)[0].decode()
    assert "Not saved" in said
    record = parse_record(said.partition("Its record:")[2])
    assert [*map(str, record.game.moves)] == ["5"]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_loses_nothing(start, profile, name):
    game = start("super --vs master")
    send(game, ["55"])
    read_until(game, "O to move")
    game.send_signal(number := getattr(signal, name))
    assert (game.wait(PATIENCE), game.stderr.read()) == (128 + number, b"")
    assert str(saved_record(profile).game.moves[0]) == "55"


@posix_only
def test_a_closed_stdout_loses_nothing(start, profile):
    game = start("classic --vs master")
    read_until(game, "X to move")
    game.stdout.close()
    send(game, ["5"])
    assert (game.wait(PATIENCE), game.stderr.read()) == (141, b"")
    assert str(saved_record(profile).game.moves[0]) == "5"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("super", "--plain plays line by line"),
        ("--plain", "--plain goes with super"),
        ("resume --plain", "no unfinished game"),
        ("super --as o --plain", "needs --vs"),
    ],
)
def test_refusals(capsys, arguments, words):
    assert main(arguments.split()) == 2
    assert words in capsys.readouterr().err


def test_digits_from_an_input_method_play(play):
    said = play("quantum", "１－９", "٢-٣")
    assert [line[:11] for line in said if " plays " in line] == ["X plays 1-9", "O plays 2-3"]


def test_the_board_that_you_are_sent_to_need_not_be_typed(play):
    said = play("super", "5", "53", "7", "71", "1")
    assert [line[8:10] for line in said if " plays " in line] == ["53", "37", "71", "11"]


def test_with_aids_off_there_is_no_hint_and_a_takeback_needs_a_yes(play, profile):
    said = play("classic --aids off", "5", "hint", "undo", "no", "1", "undo", "yes")
    assert "Aids are off: hints and analysis come when the game ends." in said
    assert "Player 2 declines the takeback." in said
    assert [line for line in said if line.startswith("Taken back")] == ["Taken back: 1."]
    assert "Aids are off" in play("resume", "hint")[-2]


def test_again_starts_a_rematch_on_the_same_sides_from_the_same_position(play):
    lines = play("classic --moves 1", "4", "2", "5", "3", "again")
    assert lines[lines.index("A new game.") + 1] == "X is Player 1. O is Player 2."
    assert lines[-1].startswith("O to move")


@pytest.mark.parametrize(
    ("flags", "ending", "game"),
    [
        ("", "draw", "An agreed draw"),
        ("", "resign", "A game with no moves"),
        ("--clock 60+0/30+0", "resign", "A game with time odds"),
        ("--moves 5 --as o", "resign", "A game from a position"),
    ],
)
def test_an_unrated_game_says_why_and_moves_no_rating(play, profile, flags, ending, game):
    assert f"{game} is not rated." in play(f"classic --vs master {flags}", ending)
    assert [game.is_rated for game in profile.games.own_games()] == [False]


@pytest.mark.parametrize("aids", ["on", "off"])
def test_with_aids_off_a_collapse_is_told_without_its_winner(play, aids):
    said = " ".join(play(f"quantum --aids {aids} --moves 1-9,3-7,2-8,4-6,1-5,3-5,2-5,4-5", "6-9"))
    assert "@6 would settle X9 in box 6" in said
    assert ("would win" in said) == (aids == "on")


def test_a_board_that_is_won_is_announced(play):
    assert "Player 1 takes the centre." in play("super --moves 52,25,58,85", "55")
