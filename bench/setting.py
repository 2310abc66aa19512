"""What the suites have to work with."""

import argparse
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = ROOT / "target/bench"


@dataclass(frozen=True)
class Setting:
    options: argparse.Namespace
    program: Path

    def loshu(self, arguments: str) -> list[str]:
        """The command for some arguments that have no spaces in them."""
        return [str(self.program), *arguments.split()]


def python_with(*packages: str) -> str:
    """The benchmark's own Python, with these packages installed."""
    python = SCRATCH / "venv/bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parent.parent], check=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([python, *install, *packages], check=True)
    return str(python)


def skip(what: str, option: str) -> None:
    print(f"skipping {what}: give {option}", file=sys.stderr)
