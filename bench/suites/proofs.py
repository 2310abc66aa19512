"""Proofs: drawn m,n,k boards beside mnk_prover, and each proof's search beside its check."""

import argparse
import json
import shlex
import subprocess
from collections.abc import Iterator
from functools import partial

from bench.race import Contender, Job, Reading
from bench.setting import SCRATCH, Setting

# mnk_prover's seconds where it cannot be run: the first three on two Zen 5 cores, the last its author's.
RECORDED = {"5,5,4": 0.13, "7,4,4": 1.04, "7,7,5": 1.58, "8,4,4": 17.5}
CHECKED = ["mnk:8,4,4", "mnk:9,4,4", "qubic", "connect4:6x4"]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("proofs").add_argument(
        "--mnk-prover",
        metavar="COMMAND",
        help="mnk_prover's path and arguments, with {m}, {n} and {k} for the board (default: recorded times)",
    )


def read_winner(output: str) -> Reading:
    answer = json.loads(output)
    return Reading(answer["winner"] or "draw", int(answer["nodes"]) if "nodes" in answer else None)


def proving(setting: Setting, game: str, threads: int) -> list[str]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    return [*setting.loshu(f"prove {game} --json --threads {threads} -o"), str(SCRATCH / "bench.proof")]


def prover(setting: Setting, game: str, threads: int = 1) -> Contender:
    return Contender(f"loshu, threads: {threads}", partial(proving, setting, game, threads), read_winner)


def checker(setting: Setting, game: str) -> Contender:
    def command() -> list[str]:
        prove = proving(setting, game, 1)
        subprocess.run(prove, stdout=subprocess.DEVNULL, check=True)
        return [*setting.loshu("check --json"), prove[-1]]

    return Contender("loshu check", command, read_winner)


def peer(setting: Setting, sizes: str) -> Contender:
    if setting.options.mnk_prover is None:
        return Contender(
            "mnk_prover (recorded)", lambda: ["true"], lambda _: Reading(None, None, RECORDED[sizes])
        )
    m, n, k = sizes.split(",")
    command = shlex.split(setting.options.mnk_prover.format(m=m, n=n, k=k))
    return Contender("mnk_prover", lambda: command, lambda _: Reading(None))


def jobs(setting: Setting) -> Iterator[Job]:
    for sizes in RECORDED:
        yield Job(
            f"prove mnk:{sizes}", [prover(setting, f"mnk:{sizes}"), peer(setting, sizes)], 2, "", "draw"
        )
    for game in CHECKED:
        yield Job(f"check {game}", [checker(setting, game), prover(setting, game)], 1)
    yield Job("prove qubic, two threads", [prover(setting, "qubic", 2), prover(setting, "qubic")])
