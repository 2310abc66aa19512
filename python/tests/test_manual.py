"""The Python in the manual, the docstrings and the examples, run as it is written."""

import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# What each example must print last.
ENDINGS = {
    "find_minimax_bug.py": "With the fix, it never loses: True",
    "grade_q_learning.py": "Its worst position",
    "label_data_set.py": "Classes in both: 0",
}


def test_the_readme_prints_what_its_comments_say() -> None:
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines() == re.findall(r"  # (.*)", code) != []


def test_the_manual() -> None:
    page = "docs/python.md"
    # Importing this for the first time prints which of its games cannot be loaded.
    importlib.import_module("kaggle_environments")
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("module", ["loshu", "loshu._values", "loshu._players", "loshu._solver"])
def test_docstrings(module: str) -> None:
    outcome = doctest.testmod(importlib.import_module(module))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("example", sorted(path.name for path in (ROOT / "python/examples").glob("*.py")))
def test_examples(example: str) -> None:
    printed = subprocess.check_output([sys.executable, ROOT / "python/examples" / example], text=True)
    assert ENDINGS[example] in printed.splitlines()[-1]
