"""The Python package beside OpenSpiel, and beside the Rust library that it wraps."""

import argparse
import subprocess
from collections.abc import Iterator
from functools import cache, partial

from bench.race import Contender, Job, Reading
from bench.setting import ROOT, SCRATCH, Setting, python_with, skip

# Each prints how many positions O wins, neither wins and X wins.
LABEL_ALL = """
import loshu
solver = loshu.Solver("connect4:4x4")
winners = solver.winners(solver.positions(finished=True))
print(*((winners == mark).sum() for mark in (-1, 0, 1)))
"""
# The same with no NumPy, whose import takes longer than all of this.
EXPORT_ALL = """
import loshu, sys
outcomes = loshu.table_build("connect4:4x4", sys.argv[1] + ".table").outcomes
assert loshu.table_export(sys.argv[1] + ".table", sys.argv[1] + ".csv").rows == sum(outcomes.values())
print(outcomes["O"], outcomes["draw"], outcomes["X"])
"""
OPENSPIEL_LABEL_ALL = """
import pyspiel, sys, types
# Only games with simultaneous moves need this, and it is slow to import.
sys.modules["open_spiel.python.algorithms.lp_solver"] = types.ModuleType("lp_solver")
from open_spiel.python.algorithms.value_iteration import value_iteration
game = pyspiel.load_game("connect_four(rows=4,columns=4)")
# Unless it is told that the game has cycles, it walks every line to each position, which takes minutes.
values = value_iteration(game, depth_limit=-1, threshold=0.01, cyclic_game=True)
print(*(list(values.values()).count(mark) for mark in (-1, 0, 1)))
"""
SOLVE = "import loshu; print(loshu.solve('mnk:4,4,3').result)"
OPENSPIEL_SOLVE = """
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search
print({1: "win", 0: "draw", -1: "loss"}[alpha_beta_search(pyspiel.load_game("mnk(m=4,n=4,k=3)"))[0]])
"""

# A game, and the first ply of its 100,000 boards. The first two get a table, and the last is searched.
BATCHES = {"mnk:4,4,4": 0, "connect4:5x4": 0, "connect4": 24}
SAMPLE = """
import loshu, sys
loshu.Solver(sys.argv[1]).positions(100_000, min_ply=int(sys.argv[2]), seed=1).tofile(sys.argv[3])
"""
LABEL_BATCH = """
import numpy, sys, time
from loshu import Solver
# OpenBLAS keeps a core busy for a tenth of a second after NumPy is imported, which is no part of a batch.
time.sleep(0.3)
cells, started = numpy.fromfile(sys.argv[2], numpy.int8), time.perf_counter()
solver = Solver(sys.argv[1])
values = solver.move_values(cells.reshape(-1, *solver.shape))
print(time.perf_counter() - started, *((values == result).sum() for result in (-1, 0, 1)))
"""

OPENINGS = 2000
LABEL_OPENINGS = f"""
import gzip, loshu, numpy, random, sys
lines = gzip.open(sys.argv[1], "rt").read().split()
rows = [line.split(",") for line in random.Random(1).sample(lines, {OPENINGS})]
columns = numpy.array([["obx".index(cell) - 1 for cell in row[:42]] for row in rows]).reshape(-1, 7, 6)
values = loshu.Solver("connect4").values(numpy.rot90(columns, axes=(1, 2)))
print(sum(["loss", "draw", "win"][int(value) + 1] == row[42] for value, row in zip(values, rows)))
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("python").add_argument(
        "--python", metavar="PATH", help="a Python that has loshu and open_spiel (default: install both)"
    )


@cache
def own_python() -> str:
    return python_with("open_spiel==2.0.2", str(ROOT))


def script(setting: Setting, code: str, *arguments: str) -> list[str]:
    return [setting.options.python or own_python(), "-c", code, *arguments]


@cache
def labelling_program() -> str:
    # With the package's features, the crates that it was built from are used again.
    packages = ["--package", "loshu-answers", "--package", "loshu-python"]
    subprocess.run(
        ["cargo", "build", "--release", "--quiet", *packages, "--example", "label_boards"],
        cwd=ROOT,
        check=True,
    )
    return str(ROOT / "target/release/examples/label_boards")


def batch_command(setting: Setting, game: str, in_python: bool) -> list[str]:
    file = SCRATCH / f"{game.replace(':', '-')}-from-{BATCHES[game]}.boards"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(script(setting, SAMPLE, game, str(BATCHES[game]), str(file)), check=True)
    return [*(script(setting, LABEL_BATCH) if in_python else [labelling_program()]), game, str(file)]


def read_timed(output: str) -> Reading:
    seconds, *counts = output.split()
    return Reading(counts, seconds=float(seconds))


def jobs(setting: Setting) -> Iterator[Job]:
    def contender(name: str, code: str, *arguments: str) -> Contender:
        return Contender(
            name, partial(script, setting, code, *arguments), lambda output: Reading(output.split())
        )

    SCRATCH.mkdir(parents=True, exist_ok=True)
    for name, ours, theirs in [
        ("label every position of connect4:4x4", LABEL_ALL, OPENSPIEL_LABEL_ALL),
        ("label every position of connect4:4x4, as CSV", EXPORT_ALL, OPENSPIEL_LABEL_ALL),
        ("solve mnk:4,4,3", SOLVE, OPENSPIEL_SOLVE),
    ]:
        yield Job(
            f"python: {name}",
            [contender("loshu", ours, str(SCRATCH / "labels")), contender("OpenSpiel", theirs)],
            target=100,
        )
    for game in BATCHES:
        sides = {"Python": True, "Rust": False}.items()
        contenders = [
            Contender(name, partial(batch_command, setting, game, side), read_timed) for name, side in sides
        ]
        yield Job(f"python: 100,000 boards of {game}", contenders, target=round(1 / 1.2, 3))
    if setting.options.data is None:
        return skip("the Connect Four openings", "--data")
    openings = contender("loshu", LABEL_OPENINGS, str(setting.options.data / "uci/connect-4.data.gz"))
    yield Job(f"python: {OPENINGS:,} Connect Four openings", [openings], expected=[str(OPENINGS)])
