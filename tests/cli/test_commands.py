import io
import json
import subprocess
import sys

import pytest

from tests.support.positions import DOUBLE_WIN, LOOP, saved
from tictactoe_tui import __version__
from tictactoe_tui.cli import main


@pytest.fixture
def run(home, capsys):
    def run(command, *flags, record=None):
        (home / "game.ttt").write_text(record or "", "utf-8")
        status = main([command, *[str(home / "game.ttt")] * (record is not None), *flags])
        return status, *capsys.readouterr()

    return run


def test_show_json(run):
    expected = {
        "variant": "quantum",
        "tiebreak": "average",
        "moves": LOOP.split(),
        "turn": "X",
        "legal_moves": ["@2", "@3"],
        "result": None,
        "termination": None,
    }
    assert json.loads(run("show", "--json", record=LOOP)[1]).items() >= expected.items()


@pytest.mark.parametrize(
    ("moves", "last_line"),
    [
        ("53", "O to move. Player 2, play in the top-right board."),
        (LOOP, "X to collapse. [/bold]?[2J, choose box 2 or box 3 for O4."),
        ("1 4 2 5 3", "X wins. [/bold]?[2J won: three in the top row."),
        (
            '[Result "X"] [Termination "time"] 5',
            "X wins. [/bold]?[2J won: Player 2 ran out of time.",
        ),
    ],
)
def test_show_draws_the_board_and_says_how_it_stands(run, moves, last_line):
    status, out, _ = run("show", "--ascii", record=f'[X "[/bold]\x1b[2J"]\n{moves}')
    assert (status, out.splitlines()[-1]) == (0, last_line)
    assert "[/bold]?[2J (X)" in out
    assert out.isascii()


def test_games_lists_the_sound_ones_and_reports_the_damaged(run):
    sound, damaged = saved("super", "53").path, saved("classic", "5").path
    damaged.write_text("5 5")
    status, out, err = run("games", "--json")
    assert (status, [game["path"] for game in json.loads(out)]) == (0, [str(sound)])
    assert damaged.name in err
    assert "unfinished" in run("games")[1]


def test_analyze_judges_every_move_best_first(run):
    answer = json.loads(run("analyze", "--json", record="3-7 3-4 1-5 1-6 3-6 1-7")[1])
    assert answer["best"] == "@1"
    assert answer["analysis"] == [
        {"move": "@1", "score": 1.0, "proven": True, "line": ["@1"]},
        {"move": "@7", "score": -1.0, "proven": True, "line": ["@7"]},
    ]
    assert "Best: 3 wins the game" in run("analyze", record="1 4 2 5")[1]


def test_analyze_has_nothing_to_judge_in_a_finished_game(run):
    answer = json.loads(run("analyze", "--json", record=DOUBLE_WIN)[1])
    assert (answer["best"], answer["analysis"], answer["result"]) == (None, [], "X")


def test_review_grades_every_move(run):
    (entry,) = json.loads(run("review", "--json", record="1-2")[1])["review"]
    expected = {"move": "1-2", "player": "X", "best": "1-9", "loss": 1.0, "grade": "mistake"}
    assert entry.items() >= expected.items()
    out = run("review", record="1 5 9 3 7 4 8")[1]
    assert "Accuracy: X 100%, O 50%" in out
    assert "Turning point: the 4th move" in out


def test_review_says_why_and_what_kind_of_error(run):
    *fine, error = json.loads(run("review", "--json", record="1 5 9 3")[1])["review"]
    assert not any("why" in entry or "kind" in entry for entry in fine)
    assert error["kind"] == "allowed-win"
    assert error["why"].startswith("3 lets X make two threats at once")
    out = run("review", record="1 5 9 3")[1]
    assert error["why"] in " ".join(out.split())


def test_analyze_has_the_hint_and_in_super_the_forecast(run):
    answer = json.loads(run("analyze", "--json", "--time", "0.1", record="12 21 15 51 18")[1])
    assert answer["idea"]
    assert answer["best"] in answer["why"]
    assert answer["forecast"][0] == {"X": 1, "O": 0}
    assert [0 < board["X"] + board["O"] <= 1 for board in answer["forecast"]] == [True] * 9
    answer = json.loads(run("analyze", "--json", record=DOUBLE_WIN)[1])
    assert (answer["idea"], answer["why"], "forecast" in answer) == (None, None, False)


def test_review_of_a_game_with_no_moves(run):
    assert "Accuracy: X -, O -" in run("review", "--ascii", record='[Variant "super"]')[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show missing.ttt", "missing.ttt: no such file"),
        ("show .", "is a directory"),
        ("super --moves 53,11", 'move 2, "11": O was sent'),
        ("super --tiebreak average", "choose majority or draw"),
        ("classic --tiebreak draw", "it needs none"),
        ("super --vs wizard", "wizard"),
        ("super --as o", "needs --vs"),
        ("super --aids coach", "needs --vs"),
        ("super --clock soon", 'minutes+seconds, such as 3+2, not "soon"'),
        ("super --clock 0+5", "more than 0 minutes"),
        ("quantum --clock 3+9999", "3600 seconds"),
        ("classic --best-of 0", "from 1 to 99"),
        ("classic --best-of 2.5", "from 1 to 99"),
        ("classic --clock 0.5+0.5 --best-of 3", "needs a terminal"),
        ("analyze - --time nan", "seconds above 0"),
        ("bot --time 0", "seconds above 0"),
        ("learn chess", "chess"),
        ("resume", "no unfinished game"),
        ("super", "needs a terminal"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "command", ["show -", "analyze -", "review -", "games", "bot", "--version"]
)
def test_printing_commands_never_import_textual(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "tictactoe_tui", *command.split()]
    done = subprocess.run(arguments, input="5" * (command != "bot"), capture_output=True, text=True)
    assert done.returncode == 0
    assert " textual" not in done.stderr
    assert (__version__ in done.stdout) == (command == "--version")


@pytest.mark.parametrize(
    ("lines", "reply", "refusal"),
    [
        ("-1 -1\n1\n3 5\n", "3 5\n", ""),
        ("3 5\r\n\r\n1\r\n1 7\r\n", "1 7\n", ""),
        ("3 5\n1\n8 8\n", "", "line 3: 8 8 is not legal: O was sent to the top-right board"),
        ("hello\n", "", 'line 1: expected "row col"'),
        ("-1 4\n", "", "line 1: -1 4 is not legal"),
        ("4 4\n0\n", "", "line 2: expected the number of legal moves"),
    ],
)
def test_the_bot_speaks_codingames_protocol(run, monkeypatch, lines, reply, refusal):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    status, out, err = run("bot", "--time", "0.01")
    assert (status, out) == (2 if refusal else 0, reply)
    assert refusal in err


@pytest.mark.parametrize("command", ["show", "analyze", "review"])
@pytest.mark.parametrize(
    ("record", "result", "termination"),
    [
        ("1 4 2 5 3", "X", "board"),
        ('[Result "O"] [Termination "resignation"] 5', "O", "resignation"),
        ('[Result "draw"] [Termination "agreement"] 5', "draw", "agreement"),
        ('[Result "X"] [Termination "time"] 5', "X", "time"),
        ('[Result "X"] 5', None, None),
    ],
)
def test_json_says_how_a_game_ended(run, command, record, result, termination):
    answer = json.loads(run(command, "--json", record=record)[1])
    assert (answer["result"], answer["termination"]) == (result, termination)
    assert bool(answer["legal_moves"]) == (result is None)
    assert not (result and answer.get("analysis"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("arguments", "status"),
    [("show game.ttt >&-", 0), ("review game.ttt >&- 2>&-", 0), ("show missing.ttt 2>&-", 2)],
)
def test_a_closed_stream_gives_no_traceback(home, arguments, status):
    (home / "game.ttt").write_text("5")
    command = ["sh", "-c", f'"$0" -m tictactoe_tui {arguments}', sys.executable]
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", "")


@pytest.mark.parametrize("command", ["show", "analyze", "review"])
def test_the_variant_flag_settles_a_record_that_reads_in_two_ways(run, command):
    flags = ["--json"] if command == "show" else ["--json", "--time", "0.01"]
    _, out, err = run(command, *flags, record="2-6 6-4 4-8")
    assert json.loads(out)["variant"] == "quantum"
    assert "--variant" in err
    _, out, err = run(command, *flags, "--variant", "super", record="2-6 6-4 4-8")
    assert (json.loads(out)["moves"], err) == (["26", "64", "48"], "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("super --vs 9000", "a rating from 300 to"),
        ("super --vs -5", "a rating from 300 to"),
        ("quantum --vs 300", "even, beginner"),
        ("classic --vs 1e3", "a rating from"),
        ("bot --level even", "expected beginner"),
        ("super --clock 5+0/", "such as 5+0/1+0"),
        ("host super --clock 5+0/0+0", "more than 0 minutes"),
    ],
)
def test_a_bad_rating_or_bad_odds_get_one_line(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("level", ["beginner", "1350", "MASTER"])
def test_the_bot_keeps_to_the_moves_on_offer_at_any_level(run, monkeypatch, level):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"-1 -1\n1\n0 1\n")))
    assert run("bot", "--level", level, "--time", "0.01") == (0, "0 1\n", "")


def test_a_review_that_is_kept_does_not_wait_for_the_compiled_engine(run, monkeypatch):
    loads = []
    monkeypatch.setattr(
        "tictactoe_tui.engines.super.fast.load_if_compiled", lambda: loads.append(1)
    )
    assert run("review", record="55") == run("review", record="55")
    assert len(loads) == 1


def test_show_has_the_possible_boards_of_quantum(run):
    boards = json.loads(run("show", "--json", record="1-2 2-5")[1])["possible_boards"]
    assert boards[0] == [1, 2, *[None] * 7]
    assert len(boards) == 3
    assert "possible_boards" not in json.loads(run("show", "--json", record="55")[1])
