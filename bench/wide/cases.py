"""Every question, on a small and a large game of each kind."""

from dataclasses import dataclass, field
from pathlib import Path

from bench.setting import SCRATCH

FOLDER = SCRATCH / "wide"

# The second game of each pair has about ten times as many positions, or more.
KINDS = {
    "line": ("mnk:6,2,3", "mnk:7,2,4"),
    "misère": ("mnk:6,2,3+misere", "mnk:5,3,3+misere"),
    "Maker": ("mnk:6,2,3+maker-breaker", "mnk:5,3,3+maker-breaker"),
    "most": ("mnk:6,2,3+most-lines", "mnk:5,3,3+most-lines"),
    "gravity": ("mnk:5,3,3+gravity", "mnk:5,4,3+gravity"),
    "3D": ("cube:2,3+most-lines", "cube:2,4+most-lines"),
    "file": (str(FOLDER / "small.toml"), str(FOLDER / "large.toml")),
    "wild": ("mnk:5,2,3+wild", "mnk:4,3,3+wild"),
    "loop": ("mnk:4,2,3+last:3", "mnk:6,2,3+last:3"),
}
RULE_FILES = {"small.toml": "#.../..../...#/#X##", "large.toml": "#.../..../..../#X.."}


@dataclass(frozen=True)
class Question:
    command: str
    arguments: tuple[str, ...] = ("{game}",)
    options: dict[str, str | int] = field(default_factory=dict)
    """As Python names them. `{game}` is the game, `{file}` a path to start names with, `{moves}` one game."""


# A question may read what an earlier one wrote.
QUESTIONS = [
    Question("show"),
    Question("solve"),
    Question("analyze"),
    Question("symmetry"),
    Question("arrangements"),
    Question("same", ("{game}", "{game}")),
    Question("count"),
    Question("table build", options={"output": "{file}.table"}),
    Question("table info", ("{file}.table",)),
    Question("table export", ("{file}.table",), {"output": "{file}.csv"}),
    Question("prove", options={"output": "{file}.proof"}),
    Question("check", ("{file}.proof",)),
    Question("verify", options={"player": "perfect"}),
    Question("grade", options={"player": "random"}),
    Question("review", options={"moves": "{moves}"}),
    Question("odds"),
    Question("strategy"),
    Question("move"),
    Question("match", ("{game}", "perfect", "level:3")),
    Question("train", ("{game}", "menace")),
    Question("tree", options={"depth": 2}),
]


def write_rule_files() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, board in RULE_FILES.items():
        Path(FOLDER, name).write_text(f'board = "{board}"\nlines.in_a_row = 4\nlines.shapes = ["XX/XX"]\n')
