"""The functions, against the command that they mirror."""

import inspect
import json
import pickle
import re
import signal
import subprocess
import sys
import threading
import urllib.request
from collections.abc import Callable
from datetime import timedelta
from fractions import Fraction
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import loshu

PACKAGES = Path(loshu.__file__).parent.parent
GAME = "tictactoe"
CALLS: dict[str, Callable[[], loshu.Answer]] = {
    "games": loshu.games,
    "show tictactoe --board XXX/OOO/...": lambda: loshu.show(GAME, board="XXX/OOO/..."),
    "solve tictactoe --moves b2,b1 --exact": lambda: loshu.solve(GAME, moves=["b2", "b1"], exact=True),
    "analyze tictactoe --moves 4 --notation index0": lambda: loshu.analyze(GAME, moves=4, notation="index0"),
    "symmetry qubic": lambda: loshu.symmetry("qubic"),
    "arrangements tictactoe --marks 2,1 --list": lambda: loshu.arrangements(GAME, marks=(2, 1), list=True),
    "same fifteen tictactoe": lambda: loshu.same("fifteen", GAME),
    "count tictactoe --games --symmetry board": lambda: loshu.count(GAME, games=True, symmetry="board"),
    "table build tictactoe -o t": lambda: loshu.table_build(GAME, Path("t")),
    "prove tictactoe --moves b2 -o p": lambda: loshu.prove(GAME, "p", moves="b2"),
    "verify tictactoe --player win,block --as O": lambda: loshu.verify(GAME, player="win,block", seat="O"),
    "grade tictactoe --player win --min-ply 4": lambda: loshu.grade(GAME, "win", min_ply=4),
    "review tictactoe --moves b2,b3,c3": lambda: loshu.review(GAME, moves="b2 b3 c3"),
    "odds tictactoe --against random": lambda: loshu.odds(GAME, against="random"),
    "strategy tictactoe --moves b2,a1,c3": lambda: loshu.strategy(GAME, moves="b2 a1 c3"),
    "tree tictactoe --keep sound --no-merge --depth 2": lambda: loshu.tree(
        GAME, keep="sound", merge=False, depth=2
    ),
    "move tictactoe --player random --seed 4": lambda: loshu.move(GAME, "random", seed=4),
    "match tictactoe win random --games 9": lambda: loshu.match(GAME, "win", "random", games=9),
    "train tictactoe menace --games 9 --rewards 2,0,-1": lambda: loshu.train(
        GAME, "menace", games=9, rewards=[2, 0, -1]
    ),
}


def command(line: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "loshu", *line.split()], capture_output=True, text=True)


def as_text(value: Any) -> Any:
    """Numbers as JSON writes the large ones. How many positions a search visits depends on its threads."""
    if isinstance(value, dict):
        return {str(key): as_text(item) for key, item in value.items() if key != "nodes"}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    return str(value) if type(value) is int else value


@pytest.mark.parametrize("line", CALLS)
def test_a_function_has_the_fields_of_its_command(line: str) -> None:
    answer = CALLS[line]()
    assert as_text(answer) == as_text(json.loads(command(f"{line} --json").stdout))
    assert str(answer).split()[:3] == answer.sentence.split()[:3]
    assert ElementTree.fromstring(answer.svg()).tag.endswith("svg")
    always_there = [
        name for name, kind in inspect.get_annotations(type(answer)).items() if "None" not in kind
    ]
    assert set(always_there) <= set(answer)
    copy = pickle.loads(pickle.dumps(answer))
    assert (type(copy), copy, copy.sentence) == (type(answer), answer, answer.sentence)


def test_every_command_has_a_function() -> None:
    listing = command("--help").stdout.split("Commands:")[1].split("\n\n")[0]
    commands = set(re.findall(r"^  (\w+)", listing, re.MULTILINE)) - {"help", "completions"}
    assert len(commands) > 15
    assert commands <= {name.split("_")[0] for name in loshu.__all__}


def test_the_command_gives_its_exit_status() -> None:
    assert [command(line).returncode for line in ("games", "same tictactoe qubic", "solve nothing")] == [
        0,
        1,
        2,
    ]


def test_a_question_imports_nothing_slow() -> None:
    script = "import loshu, sys; loshu.solve('tictactoe'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=PACKAGES, text=True).split()
    assert "loshu" in modules and not {"numpy", "re", "typing"} & set(modules)


def test_counts_are_ints_and_shares_are_fractions() -> None:
    assert loshu.count(GAME, games=True).games_by_outcome == {"X": 131184, "O": 77904, "draw": 46080}
    assert Fraction(737, 1260) == loshu.odds(GAME).random.X
    # Python would refuse to read this many digits.
    assert loshu.arrangements("mnk:22,22,5", colors=10**9, symmetry="none").count == 10 ** (9 * 484)


def test_an_answer_to_a_yes_or_no_question_is_true_or_false() -> None:
    assert loshu.same("fifteen", GAME) and not loshu.same("qubic", GAME)
    assert loshu.verify(GAME, "perfect") and not loshu.verify(GAME, "random")


def test_a_field_that_json_leaves_out_is_none_but_a_misspelt_one_is_an_error() -> None:
    assert loshu.solve(GAME).bounds is None
    with pytest.raises(AttributeError, match="result"):
        _ = loshu.solve(GAME).reslt


@pytest.mark.parametrize(
    "board",
    [
        ["XO.", ".X.", "..O"],
        [["X", "O", " "], ["", "X", ""], [" ", " ", "O"]],
        np.array([[1, -1, 0], [0, 1, 0], [0, 0, -1]]),
        [1, -1, 0, 0, 1, 0, 0, 0, -1],
    ],
)
def test_a_board_may_be_lists_or_an_array(board: Any) -> None:
    assert loshu.show(GAME, board=board).board == "XO./.X./..O"


def test_files_are_written_and_read() -> None:
    Path("-mine.toml").write_text(loshu.to_toml(GAME))
    loshu.table_build(Path("-mine.toml"), "a b.table", exact=True)
    assert loshu.table_info("a b.table").positions == 5478
    assert loshu.table_export("a b.table", "rows.csv", symmetry="board").rows == 765
    solved = loshu.solve(GAME, table="a b.table", output="solved.svg")
    solved.draw("solved.png")
    assert (solved.nodes, Path("solved.svg").read_text()) == (0, solved._repr_svg_())
    assert Path("solved.png").read_bytes()[1:4] == b"PNG"


def test_a_batch_is_a_file_or_a_list() -> None:
    positions = ["b2 b1", "", "XO.\n.X.\n...", "b2 a1"]
    assert [answer.winner for answer in loshu.solve(GAME, batch=positions)] == ["X", None, "X", None]
    assert len(loshu.show(GAME, batch=("b2" for _ in range(5000)))) == 5000
    Path("games.txt").write_text("b2 b1\nb2 a1\n")
    assert [game.moves[1].grade for game in loshu.review(GAME, batch="games.txt")] == ["mistake", "best"]
    with pytest.raises(ValueError, match=r"line 2: .*b2 is taken") as caught:
        loshu.analyze(GAME, batch=["b2", "b2 b2", "a1"])
    assert [answer.get("result") for answer in vars(caught.value)["answers"]] == ["draw", None, "draw"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"moves": "b2 b2"}, "b2 is taken"),
        ({"moves": "4 0"}, 'notation="index0"'),
        ({"exat": True}, "did you mean `exact`"),
        ({"exact": "yes"}, "exact= is either true or false"),
        ({"threads": 0}, "'0' for 'threads='"),
        ({"notation": "index"}, "possible values"),
        ({"board": [[2, 0, 0]] * 3}, "the board has 2"),
        ({"board": "XXX/OOO/..."}, "cannot arise"),
        ({"batch": [np.zeros(9)]}, "Solver takes arrays"),
        ({"help": True}, "no option `help`"),
    ],
)
def test_bad_input_is_a_value_error(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        loshu.solve(GAME, **options)


def test_a_limit_gives_bounds_or_declines() -> None:
    solved = loshu.solve("connect4", time=timedelta(milliseconds=20))
    assert (solved.result, solved.stopped) == ("unknown", True)
    with pytest.raises(loshu.Declined):
        loshu.count("connect4", memory="1M")


def test_a_function_is_a_player_and_runs_on_the_callers_thread() -> None:
    threads = set()

    def first_free(turn: loshu.Turn) -> str:
        threads.add(threading.current_thread())
        assert turn.to_move == "O" and len(turn.moves) + len(turn.legal) == 9 == len(turn.board) - 2
        return turn.legal[0]

    loss = loshu.verify(GAME, first_free, seat="O").shortest_loss
    assert loss is not None and len(loss) == 5 and loshu.show(GAME, moves=loss).winner == "X"
    assert threads == {threading.current_thread()}


def test_a_function_may_give_several_moves_as_numbers_and_ask_loshu() -> None:
    anything = loshu.grade(GAME, lambda turn: np.array(turn.legal, int), notation="index0")
    assert anything.sound_share == anything.random_share == loshu.grade(GAME, "random").sound_share
    match = loshu.match(
        GAME, lambda turn: loshu.solve(GAME, board=turn.board).move or "", lambda turn: turn.legal, games=20
    )
    assert match.losses == 0 < match.wins


def test_a_players_exception_comes_through_with_the_position() -> None:
    def fragile(turn: loshu.Turn) -> str:
        return turn.legal[1 // (3 - len(turn.moves))]

    with pytest.raises(ZeroDivisionError) as caught:
        loshu.verify(GAME, fragile, seat="O")
    details = vars(caught.value)
    assert len(details["turn"].moves) == 3 and details["turn"].board in details["__notes__"][0]
    with pytest.raises(ValueError, match=r"answered `z9`.* as X on \.\.\./"):
        loshu.verify(GAME, lambda turn: "z9")


def test_play_uses_input_and_print(
    monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    lines = iter(["a1", "a1", "b1", "c1", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    loshu.play(GAME, against=lambda turn: turn.legal[0])
    printed = capsys.readouterr().out
    assert "a1 is taken" in printed and "You win" in printed


@pytest.mark.parametrize(
    "call", ["solve('mnk:9,9,4+gravity')", "Solver('mnk:9,9,4+gravity').values([[0] * 81])"]
)
def test_long_work_lets_other_threads_run_and_stops_on_ctrl_c(call: str) -> None:
    script = f"""
import loshu, numpy, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    loshu.{call}
except KeyboardInterrupt:
    print(loshu.solve("tictactoe").result)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "draw\n"


def test_serve_answers_until_ctrl_c() -> None:
    script = "import loshu, signal; signal.signal(2, signal.default_int_handler); loshu.serve(port=0)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=-1, stderr=-1, text=True) as server:
        try:
            assert server.stdout
            url = re.findall(r"http://\S+", server.stdout.readline())[0]
            assert b"loshu" in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()
        finally:
            server.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in server.communicate(timeout=60)[1]
