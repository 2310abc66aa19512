"""Asks one question through each way into loshu, in a process of its own."""

import json
import os
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# The questions that the example `ask` and the page's server take.
IN_LIBRARY = {"solve", "analyze", "symmetry", "count", "prove", "verify", "grade", "review", "odds", "tree"}
ON_PAGE = {"show", "analyze", "symmetry", "count", "verify", "review", "tree"}
DECLINED = 3

ASK_PYTHON = """
import json, loshu, sys, time
command, arguments, options = json.loads(sys.argv[1])
started = time.perf_counter()
try:
    getattr(loshu, command.replace(" ", "_"))(*arguments, **options)
except loshu.Error as error:
    sys.exit(3 if isinstance(error, loshu.Declined) else 2)
print(time.perf_counter() - started)
"""


@dataclass(frozen=True)
class Asked:
    command: str
    arguments: list[str]
    options: dict[str, str | int]
    seconds: int
    """How long it may take."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    status: int
    """As the command's exit status."""


def finish(process: "subprocess.Popen[str]", seconds: float | None, started: float) -> Cost:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(seconds or time.perf_counter() - started, usage.ru_maxrss / 1024, process.returncode)


def run(command: Sequence[str], *, times_itself: bool) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        return finish(process, float(output) if times_itself and output else None, started)


def by_command(program: Path, asked: Asked) -> Cost:
    flags = [f"--{name}={value}" for name, value in asked.options.items()]
    words = [*asked.command.split(), *asked.arguments, *flags, f"--time={asked.seconds}", "--seed=1"]
    return run([str(program), *words], times_itself=False)


def by_library(program: Path, asked: Asked) -> Cost | None:
    if asked.command not in IN_LIBRARY:
        return None
    words = [asked.command, asked.arguments[0], asked.options.get("moves", ""), asked.seconds]
    return run([str(program), *map(str, words)], times_itself=True)


def by_python(python: Path, asked: Asked) -> Cost:
    call = [asked.command, asked.arguments, asked.options | {"time": asked.seconds, "seed": 1}]
    return run([str(python), "-c", ASK_PYTHON, json.dumps(call)], times_itself=True)


def by_page(program: Path, asked: Asked) -> Cost | None:
    """The request that the page makes, to a new server. The browser's own work is not in it."""
    if asked.command not in ON_PAGE:
        return None
    game = asked.arguments[0]
    source = {"rules": Path(game).read_text()} if game.endswith(".toml") else {"game": game}
    body = json.dumps(asked.options | source | {"time": asked.seconds}).encode()
    with subprocess.Popen(
        [program, "serve", "--port=0", "--json"], stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout
        url = json.loads(server.stdout.readline())["url"] + "api/" + asked.command
        request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
        opener, started = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.perf_counter()
        try:
            status = 0 if opener.open(request).read() else 2
        except urllib.error.HTTPError as error:
            status = DECLINED if error.code == 422 else 2
        finally:
            seconds = time.perf_counter() - started
            os.kill(server.pid, 9)
        return Cost(seconds, finish(server, seconds, started).megabytes, status)
