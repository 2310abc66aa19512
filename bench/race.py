"""Runs a job's contenders in turn, as whole processes, and compares their times and answers."""

import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

MOST_RUNS = 9
# A job is run again, up to MOST_RUNS times, while it has taken less than this many seconds.
PATIENCE = 20


@dataclass(frozen=True)
class Reading:
    """What a contender's output says."""

    answer: object
    """It must equal that of every other contender that gives one."""
    nodes: int | None = None
    seconds: float | None = None
    """The time inside the process, for a job that is timed there."""


@dataclass(frozen=True)
class Contender:
    name: str
    command: Callable[[], Sequence[str]]
    """Called before the clock starts, so it may install or build the program."""
    read: Callable[[str], Reading]
    is_rival: bool = True
    """Whether it counts in the ratio. One that does not is only shown."""


@dataclass(frozen=True)
class Job:
    name: str
    contenders: Sequence[Contender]
    """The first is measured against the fastest of the rest."""
    target: float | None = None
    stdin: str = ""
    expected: object = None


@dataclass(frozen=True)
class Lap:
    seconds: float
    megabytes: float
    reading: Reading


def run_once(command: Sequence[str], stdin: str, read: Callable[[str], Reading]) -> Lap:
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(stdin)
        source.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        reading = read(output.read())
    return Lap(reading.seconds or seconds, usage.ru_maxrss / 1024, reading)


def run_job(job: Job, runs: int | None) -> list[list[Lap]]:
    """Each contender's laps."""
    commands = [contender.command() for contender in job.contenders]
    laps: list[list[Lap]] = [[] for _ in commands]
    started = time.perf_counter()
    for _ in range(runs or MOST_RUNS):
        for contender, command, own in zip(job.contenders, commands, laps, strict=True):
            own.append(run_once(command, job.stdin, contender.read))
        if runs is None and time.perf_counter() - started > PATIENCE:
            break
    return laps


def report(job: Job, laps: list[list[Lap]]) -> bool:
    """Prints the medians and the ratio, and returns whether all answers agreed."""
    medians = [statistics.median(lap.seconds for lap in own) for own in laps]
    answers = [job.expected] + [lap.reading.answer for own in laps for lap in own]
    given = [answer for answer in answers if answer is not None]
    agreed = all(answer == given[0] for answer in given)
    headline = f"{job.name} (median of {len(laps[0])})"
    if rivals := [
        median for own, median in zip(job.contenders[1:], medians[1:], strict=True) if own.is_rival
    ]:
        ratio = min(rivals) / medians[0]
        headline += f": {ratio:.2f}x"
        if job.target is not None:
            headline += f", target {job.target:g}x {'met' if ratio >= job.target else 'MISSED'}"
    print(headline + ("" if agreed else "  THE ANSWERS DIFFER"))
    for contender, median, own in zip(job.contenders, medians, laps, strict=True):
        nodes = own[0].reading.nodes
        visited = "" if nodes is None else f"  {nodes:>14,} positions"
        peak = max(lap.megabytes for lap in own)
        # A child's peak starts from this process's, so a smaller one cannot be seen.
        floor = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        memory = f"{peak:.0f}" if peak > floor else f"<{floor:.0f}"
        print(f"  {contender.name:<22}{median:>10.4f} s{memory:>8} MB{visited}", flush=True)
    return agreed
