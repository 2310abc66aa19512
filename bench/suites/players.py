"""Players: exact chances beside OpenSpiel, and how long the other questions take."""

import argparse
import json
from collections.abc import Callable, Iterator
from fractions import Fraction

from bench.race import Contender, Job, Reading
from bench.setting import Setting, python_with

# Prints X's expected score, and the seconds that it took once the library was loaded.
OPEN_SPIEL = """
import sys, time, pyspiel
game = pyspiel.load_game(sys.argv[1])
started = time.perf_counter()
policy = pyspiel.UniformRandomPolicy(game)
if sys.argv[2] == "random":
    score = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
else:
    score = pyspiel.TabularBestResponse(game, 0, policy).value_from_state(game.new_initial_state())
print(score, time.perf_counter() - started)
"""

# These have no peer. Each is a question and the field that its runs must agree on.
ALONE = {
    "verify mnk:4,4,4 --player perfect --as X": "games",
    "odds mnk:4,4,4": "random",
    "grade connect4:4x4 --player lookahead:4": "sound_share",
    "strategy lgame": "entries",
    "train tictactoe menace --games 100000": "curve",
    "move connect4 --moves 44": "move",
    "move qubic --moves a1.1,b2.2": "move",
    "move gomoku --moves h8,h9,i9,g7": "move",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    """This suite has none."""


def asking(setting: Setting, question: str, read: Callable[[str], Reading]) -> Contender:
    return Contender("loshu", lambda: setting.loshu(f"{question} --threads 1 --seed 1 --json"), read)


def read_open_spiel(output: str) -> Reading:
    score, seconds = map(float, output.split())
    return Reading(round(score, 9), seconds=seconds)


def expected_score(setting: Setting, question: str, field: str) -> Job:
    def read(output: str) -> Reading:
        chances = json.loads(output)[field]
        return Reading(round(float(Fraction(chances["X"]) - Fraction(chances["O"])), 9))

    def peer() -> list[str]:
        return [python_with("open_spiel"), "-c", OPEN_SPIEL, "tic_tac_toe", field]

    return Job(question, [asking(setting, question, read), Contender("OpenSpiel", peer, read_open_spiel)], 2)


def alone(setting: Setting, question: str, field: str) -> Job:
    return Job(question, [asking(setting, question, lambda output: Reading(json.loads(output)[field]))])


def jobs(setting: Setting) -> Iterator[Job]:
    yield expected_score(setting, "odds tictactoe", "random")
    yield expected_score(setting, "odds tictactoe --against random --as X", "against")
    for question, field in ALONE.items():
        yield alone(setting, question, field)
