"""Search: Connect Four beside its specialists, and small m,n,k games beside the `minimax` crate."""

import argparse
import json
import random
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.race import Contender, Job, Reading
from bench.setting import ROOT, SCRATCH, Setting, python_with, skip

# The hard sets are cut short, to keep a run to minutes.
SETS = {"L3_R1": 1000, "L2_R1": 1000, "L2_R2": 1000, "L1_R1": 1000, "L1_R2": 100, "L1_R3": 20}
# For each board, how many random moves lead to a position, and how many positions there are.
FRESH = {"7x6": (10, 60), "6x7": (11, 40), "8x7": (21, 30), "9x7": (28, 30)}


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "search",
        "A peer reads a line of moves for each position, and prints MOVES SCORE. In its path, {size} stands "
        "for the board, as in 7x6, and {memory} for its table, 64M or 1G.",
    )
    group.add_argument("--pons", metavar="PATH", help="Pascal Pons's solver")
    group.add_argument("--c4", metavar="PATH", help="Christophe Steininger's c4")
    group.add_argument("--seed", type=int, default=1, help="for the fresh random positions")


def read_scores(output: str) -> Reading:
    return Reading([int(line.split()[-1]) for line in output.splitlines()])


def read_result(output: str) -> Reading:
    answer = json.loads(output)
    return Reading(answer["result"], int(answer["nodes"]))


def read_sign(output: str) -> Reading:
    score = int(output.split()[-1])
    return Reading("win" if score > 0 else "loss" if score < 0 else "draw")


def scorer(setting: Setting, size: str, threads: int, memory: str, lines: str) -> Contender:
    question = f"solve connect4:{size} --batch - --threads {threads} --memory {memory}"
    nodes: list[int] = []

    def command() -> list[str]:
        if threads == 1:
            counting = setting.loshu(f"{question} --exact --json")
            answers = subprocess.run(counting, input=lines, text=True, capture_output=True, check=True).stdout
            nodes.append(sum(int(json.loads(answer)["nodes"]) for answer in answers.splitlines()))
        return setting.loshu(f"{question} --format pons")

    def read(output: str) -> Reading:
        return Reading(read_scores(output).answer, nodes[0] if nodes else None)

    return Contender(f"loshu, threads: {threads}", command, read)


def peer_programs(setting: Setting, size: str, memory: str) -> Iterator[tuple[str, str]]:
    for name, pattern in [("c4", setting.options.c4), ("Pons", setting.options.pons)]:
        path = (pattern or "").format(size=size, memory=memory)
        if Path(path).is_file() and (size == "7x6" or "{size}" in pattern):
            yield name, path


def peers(setting: Setting, size: str) -> Iterator[Contender]:
    for name, path in peer_programs(setting, size, "64M"):
        yield Contender(name, partial(list, [path]), read_scores)
    if size == "7x6" and setting.options.baselines:
        script = str(setting.options.baselines / "bitbully_solve.py")
        yield Contender("bitbully", lambda: [python_with("bitbully"), script], read_scores)


def fresh_positions(setting: Setting, size: str) -> str:
    """Random games in which neither player has won or can win within two plies."""
    (plies, count), width = FRESH[size], int(size.split("x")[0])
    chance = random.Random(setting.options.seed)
    games = ["".join(str(chance.randint(1, width)) for _ in range(plies)) for _ in range(200 * count)]
    glance = setting.loshu(f"solve connect4:{size} --batch - --json --exact --time 0")
    answers = subprocess.run(glance, input="\n".join(games), text=True, capture_output=True).stdout
    open_games = [line["input"] for line in map(json.loads, answers.splitlines()) if "bounds" in line]
    return "\n".join(open_games[:count]) + "\n"


def batch_jobs(setting: Setting, name: str, size: str, lines: str, expected: object) -> Iterator[Job]:
    alone = scorer(setting, size, 1, "64M", lines)
    yield Job(f"connect4 {name}", [alone, *peers(setting, size)], 2, lines, expected)
    if name in ("L1_R2", "fresh 7x6"):
        pair = [scorer(setting, size, 2, "64M", lines), alone]
        yield Job(f"connect4 {name}, two threads", pair, 1.9, lines, expected)


def empty_board_jobs(setting: Setting) -> Iterator[Job]:
    def loshu(options: str, threads: int) -> Contender:
        question = f"solve connect4 --json --memory 1G --threads {threads} {options}"
        return Contender(f"loshu, threads: {threads}", partial(setting.loshu, question), read_result)

    for name, options, flags in [("exact", "--exact", []), ("result only", "", ["-w"])]:
        programs = peer_programs(setting, "7x6", "1G")
        rivals = [Contender(peer, partial(list, [path, *flags]), read_sign) for peer, path in programs]
        yield Job(f"connect4 empty, {name}", [loshu(options, 1), *rivals], 2, "\n")
    yield Job("connect4 empty, two threads", [loshu("--exact", 2), loshu("--exact", 1)], 1.7)


def minimax_crate(*sizes: str) -> list[str]:
    manifest = ROOT / "bench/minimax/Cargo.toml"
    build = ["cargo", "build", "--release", "--quiet", "--manifest-path", str(manifest)]
    subprocess.run([*build, "--target-dir", SCRATCH], check=True)
    return [str(SCRATCH / "release/mnk-minimax"), *sizes]


def jobs(setting: Setting) -> Iterator[Job]:
    if setting.options.data is None:
        skip("the Connect Four sets", "--data")
    for name, count in SETS.items() if setting.options.data else []:
        rows = (setting.options.data / f"connect4/Test_{name}").read_text().splitlines()[:count]
        lines = "".join(row.split()[0] + "\n" for row in rows)
        yield from batch_jobs(setting, name, "7x6", lines, read_scores("\n".join(rows)).answer)
    for size in FRESH:
        yield from batch_jobs(setting, f"fresh {size}", size, fresh_positions(setting, size), None)
    yield from empty_board_jobs(setting)

    for sizes in ["4,4,4", "5,4,4"]:
        question = partial(setting.loshu, f"solve mnk:{sizes} --json --threads 1 --memory 64M")
        peer = Contender("minimax crate", partial(minimax_crate, *sizes.split(",")), read_sign)
        yield Job(f"mnk:{sizes}", [Contender("loshu", question, read_result), peer], 20)

    small = [
        Contender(f"loshu {arguments.split()[0]}", partial(setting.loshu, arguments), lambda _: Reading(None))
        for arguments in ["analyze tictactoe", "--version"]
    ]
    yield Job("a small question", small, 0.5)
