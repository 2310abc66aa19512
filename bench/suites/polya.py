"""Pólya counting beside GAP and python-flint. Each program times itself, after one run to warm up."""

import argparse
import json
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache, partial

from bench.race import Contender, Job, Reading
from bench.setting import ROOT, SCRATCH, Setting, python_with, skip

# A subject, and how many timed runs each process makes.
INDICES = {"qubic": 9, "graph:20": 1, "hypercube:6": 1, "cube:4,4": 5, "mnk:7,7,7": 9, "notakto:4": 1}
COEFFICIENTS = {"mnk:19,19,5": "120,120", "mnk:17,21,5": "101,90"}
INVENTORIES = {"mnk:8,8,5": 9, "mnk:19,19,5": 1, "gomoku": 3, "qubic": 9}

# From bare generators GAP takes far longer over this group, so it is told what the group is.
GAP_FORMS = {"graph:20": ("SymmetricGroup(20)", "Combinations([1..20], 2), OnSets")}
GAP_PROGRAM = """
generators := [{generators}];; times := [];;
for run in [0..{runs}] do
    started := NanosecondsSinceEpoch(); group := {group}; index := CycleIndex(group, {action});
    if run > 0 then Add(times, NanosecondsSinceEpoch() - started); fi;
od;
SetPrintFormattingStatus("*stdout*", false);
Print(Float(Median(times) / 10^9), "\\n");
terms := ExtRepPolynomialRatFun(index * Size(group));;
for place in [1, 3 .. Length(terms) - 1] do
    numbers := Concatenation(terms[place], [terms[place + 1]]);
    Print(JoinStringsWithSeparator(List(numbers, String), " "), "\\n");
od;
QUIT;
"""


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("polya")
    group.add_argument(
        "--gap", metavar="PATH", default=shutil.which("gap"), help="GAP (default: on the path)"
    )


def read_terms(output: str) -> Reading:
    seconds, *terms = output.splitlines()
    return Reading(hash(frozenset(terms)), seconds=float(seconds))


@cache
def timing_program() -> str:
    build = [
        "cargo",
        "build",
        "--release",
        "--quiet",
        "--package",
        "loshu-group",
        "--example",
        "polya_timing",
    ]
    subprocess.run(build, cwd=ROOT, check=True)
    return str(ROOT / "target/release/examples/polya_timing")


class Subject:
    """A group as `loshu symmetry` gives it, with its cells numbered from 1."""

    def __init__(self, setting: Setting, spec: str) -> None:
        answer = json.loads(subprocess.check_output(setting.loshu(f"symmetry {spec} --json")))
        cells = [cell for orbit in answer["orbits"] for cell in orbit]
        numbers = {cell: str(number) for number, cell in enumerate(cells, 1)}
        self.spec = spec
        self.points = len(cells)
        self.cycle_index = json.dumps(answer["cycle_index"])
        self.generators = ",".join(
            "".join(f"({','.join(numbers[cell] for cell in cycle)})" for cycle in generator["cycles"])
            for generator in answer["generators"]
        )

    def gap(self, program: str, runs: int) -> list[str]:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        script = SCRATCH / "cycle_index.g"
        group, action = GAP_FORMS.get(self.spec, ("Group(generators)", f"[1..{self.points}]"))
        script.write_text(
            GAP_PROGRAM.format(generators=self.generators, group=group, action=action, runs=runs)
        )
        return [program, "-q", "-A", "--quitonbreak", str(script)]

    def flint(self, question: str, runs: int) -> list[str]:
        script = str(ROOT / "bench/flint_polya.py")
        return [python_with("python-flint"), script, str(runs), question, self.cycle_index]

    def job(self, title: str, question: str, runs: int, peer: Contender, target: float) -> Job:
        loshu = Contender(
            "loshu", lambda: [timing_program(), str(self.points), str(runs), question], read_terms
        )
        return Job(f"{title} of {self.spec}", [loshu, peer], target, self.generators)

    def flint_job(self, title: str, question: str, runs: int, target: float) -> Job:
        peer = Contender("python-flint", partial(self.flint, question, runs), read_terms)
        return self.job(title, question, runs, peer, target)


def jobs(setting: Setting) -> Iterator[Job]:
    if setting.options.gap is None:
        skip("the cycle indices", "--gap")
    for spec, runs in INDICES.items() if setting.options.gap else []:
        subject = Subject(setting, spec)
        peer = Contender("GAP", partial(subject.gap, setting.options.gap, runs), read_terms)
        yield subject.job("cycle index", "index", runs, peer, 5)
    for spec, marks in COEFFICIENTS.items():
        yield Subject(setting, spec).flint_job(f"coefficient {marks}", marks, 1, 10)
    for spec, runs in INVENTORIES.items():
        yield Subject(setting, spec).flint_job("inventory", "inventory", runs, 2)
