"""Times every question on each kind of game, small and large, through each interface."""

import argparse
import json
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from bench.setting import ROOT, python_with
from bench.wide.cases import FOLDER, KINDS, QUESTIONS, Question, write_rule_files
from bench.wide.interfaces import DECLINED, Asked, Cost, by_command, by_library, by_page, by_python

Interface = Callable[[Asked], Cost | None]
# By question, kind of game, and whether it is the large one.
Costs = dict[tuple[str, str, bool], Cost]


def answer(program: Path, *words: str) -> dict[str, object]:
    return dict(
        json.loads(subprocess.run([program, *words, "--json"], capture_output=True, check=False).stdout)
    )


def some_moves(program: Path, game: str) -> str:
    moves: list[str] = []
    while len(moves) < 8 and not answer(program, "show", game, f"--moves={' '.join(moves)}")["finished"]:
        words = ["move", game, "--player=random", f"--seed={len(moves)}", f"--moves={' '.join(moves)}"]
        moves.append(str(answer(program, *words)["move"]))
    return " ".join(moves)


def filled(question: Question, seconds: int, **names: str) -> Asked:
    options = {
        name: value.format(**names) if isinstance(value, str) else value
        for name, value in question.options.items()
    }
    return Asked(question.command, [word.format(**names) for word in question.arguments], options, seconds)


def cell(cost: Cost | None) -> str:
    if cost is None or cost.status not in (0, 1, DECLINED):
        return ""
    return f"{1000 * cost.seconds:,.0f}{'*' * (cost.status == DECLINED)}"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    header = list(header)
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def by_kind(costs: Costs, commands: list[str]) -> Iterator[list[str]]:
    for command in commands:
        pairs = ([costs.get((command, kind, large)) for large in (False, True)] for kind in KINDS)
        peaks = [
            max((cost.megabytes for key, cost in costs.items() if key[::2] == (command, large)), default=0)
            for large in (False, True)
        ]
        yield [
            f"`{command}`",
            *(" / ".join(map(cell, pair)) for pair in pairs),
            " / ".join(f"{peak:.0f}" for peak in peaks),
        ]


def by_interface(costs: dict[str, Costs], commands: list[str]) -> Iterator[list[str]]:
    def summary(own: Costs, command: str) -> str:
        large = [cost for key, cost in own.items() if key[::2] == (command, True) and cost.status != 2]
        if not large:
            return ""
        mean = statistics.geometric_mean(cost.seconds for cost in large)
        return f"{1000 * mean:,.1f} ms, {max(cost.megabytes for cost in large):.0f} MB"

    return ([f"`{command}`", *(summary(own, command) for own in costs.values())] for command in commands)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.wide", description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="ask what matches, as in 'odds gravity'")
    parser.add_argument("--interfaces", default="command,library,Python,page", help="default: %(default)s")
    parser.add_argument("--seconds", type=int, default=10, help="how long each may take (default: 10)")
    parser.add_argument(
        "--built", type=Path, metavar="FOLDER", help="has loshu and examples/ask (default: build them)"
    )
    parser.add_argument(
        "--python", type=Path, metavar="PATH", help="a Python with loshu (default: install it)"
    )
    options = parser.parse_args()
    if options.built is None:
        build = ["cargo", "build", "--release", "--quiet", "--package=loshu", "--bins", "--example=ask"]
        subprocess.run(build, cwd=ROOT, check=True)
    built = options.built or ROOT / "target/release"
    program = built / "loshu"
    makers: dict[str, Callable[[], Interface]] = {
        "command": lambda: partial(by_command, program),
        "library": lambda: partial(by_library, built / "examples/ask"),
        "Python": lambda: partial(by_python, options.python or Path(python_with(str(ROOT)))),
        "page": lambda: partial(by_page, program),
    }
    interfaces = {name: makers[name]() for name in options.interfaces.split(",")}

    write_rule_files()
    costs: dict[str, Costs] = {name: {} for name in interfaces}
    for kind, games in KINDS.items():
        for large, game in zip((False, True), games, strict=True):
            names = {
                "game": game,
                "file": str(FOLDER / f"{kind}-{large}"),
                "moves": some_moves(program, game),
            }
            for question in (own for own in QUESTIONS if re.search(options.only, f"{own.command} {kind}")):
                for name, ask in interfaces.items():
                    if cost := ask(filled(question, options.seconds, **names)):
                        costs[name][question.command, kind, large] = cost
                        print(
                            question.command,
                            game,
                            name,
                            cell(cost),
                            f"{cost.megabytes:.0f} MB",
                            file=sys.stderr,
                        )

    first = next(iter(costs.values()))
    commands = list(dict.fromkeys(command for command, _, _ in first))
    print(table(["Milliseconds", *KINDS, "Most MB"], by_kind(first, commands)))
    print(table(["Large games", *costs], by_interface(costs, commands)))


main()
