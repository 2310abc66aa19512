"""Counts and tables, beside the baseline that keeps one bit for each position and uses two threads."""

import argparse
import json
import random
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bench.race import Contender, Job, Reading
from bench.setting import SCRATCH, Setting, skip

PROBES = 1000
TABLE = SCRATCH / "bench.table"


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    run: int
    gravity: bool = False
    targets: tuple[float, float] = (10, 6)
    """For a count, and for a table."""

    @property
    def spec(self) -> str:
        return f"mnk:{self.width},{self.height},{self.run}" + "+gravity" * self.gravity


GRIDS = [
    Grid(5, 5, 4, targets=(40, 20)),
    Grid(6, 4, 4),
    Grid(7, 3, 4),
    Grid(11, 2, 5),
    Grid(7, 4, 4, gravity=True),
    Grid(6, 5, 4, gravity=True),
    Grid(5, 6, 4, gravity=True),
    Grid(4, 8, 4, gravity=True),
    Grid(9, 3, 4, gravity=True),
    Grid(12, 2, 4, gravity=True),
]


def add_options(parser: argparse.ArgumentParser) -> None:
    """The baseline is planes.rs, in the folder that --baselines names."""


def baseline(setting: Setting, grid: Grid, task: str) -> list[str]:
    program = SCRATCH / "planes"
    source = setting.options.baselines / "planes.rs"
    SCRATCH.mkdir(parents=True, exist_ok=True)
    subprocess.run(
        ["rustc", "--edition=2021", "-O", "-Ctarget-cpu=native", source, "-o", program], check=True
    )
    sizes = [str(size) for size in (grid.width, grid.height, grid.run)]
    return [str(program), *sizes, "gravity" if grid.gravity else "free", task]


def look_up(setting: Setting, grid: Grid, games: list[list[int]]) -> Reading:
    """X's payoff after each game, from the table that was just built."""

    def name(cell: int) -> str:
        row, column = divmod(cell, grid.width)
        return str(column + 1) if grid.gravity else f"{chr(ord('a') + column)}{row + 1}"

    lines = "".join(" ".join(map(name, game)) + "\n" for game in games)
    question = [*setting.loshu(f"solve {grid.spec} --batch - --json --table"), str(TABLE)]
    answers = subprocess.run(question, input=lines, text=True, capture_output=True, check=True).stdout
    TABLE.unlink()
    return Reading([{"X": 1, "O": -1, None: 0}[json.loads(line)["winner"]] for line in answers.splitlines()])


def random_game(grid: Grid, chance: random.Random) -> list[int]:
    """Cells, numbered from the bottom left, up to a random ply or to the first line."""
    cells = grid.width * grid.height
    game: list[int] = []
    for _ in range(chance.randint(1, cells)):
        rests = [
            cell
            for cell in range(cells)
            if not grid.gravity or cell < grid.width or cell - grid.width in game
        ]
        game.append(chance.choice([cell for cell in rests if cell not in game]))
        own = {divmod(cell, grid.width) for cell in game[::-2]}
        steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
        if any(
            all((y + i * dy, x + i * dx) in own for i in range(grid.run)) for y, x in own for dy, dx in steps
        ):
            break
    return game


def count_job(setting: Setting, grid: Grid) -> Job:
    question = partial(setting.loshu, f"count {grid.spec} --threads 2 --json")
    loshu = Contender("loshu", question, lambda output: Reading(json.loads(output)["positions"]))
    peer = Contender(
        "planes", partial(baseline, setting, grid, "census"), lambda output: Reading(output.split()[0])
    )
    return Job(f"count {grid.spec}", [loshu, peer], grid.targets[0])


def table_job(setting: Setting, grid: Grid) -> Job:
    """loshu counts the outcomes too, which the baseline does not. Its file is timed apart."""
    chance = random.Random(1)
    games = [random_game(grid, chance) for _ in range(PROBES)]
    masks = "".join(
        f"{sum(1 << cell for cell in game[::2])} {sum(1 << cell for cell in game[1::2])}\n" for game in games
    )
    build = f"table build {grid.spec} --threads 2"
    loshu = Contender("loshu", partial(setting.loshu, f"{build} --no-file"), lambda _: Reading(None))
    writing = Contender(
        "loshu, with its file",
        lambda: [*setting.loshu(f"{build} -o"), str(TABLE)],
        lambda _: look_up(setting, grid, games),
        is_rival=False,
    )
    peer = Contender(
        "planes",
        partial(baseline, setting, grid, "values"),
        lambda output: Reading([int(payoff) for payoff in output.split()]),
    )
    return Job(f"table {grid.spec}", [loshu, writing, peer], grid.targets[1], masks)


def jobs(setting: Setting) -> Iterator[Job]:
    if setting.options.baselines is None:
        skip("counts and tables", "--baselines")
        return
    yield from (count_job(setting, grid) for grid in GRIDS)
    yield from (table_job(setting, grid) for grid in GRIDS)
