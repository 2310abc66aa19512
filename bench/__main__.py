"""Times loshu beside each peer that can be found, and prints the ratios."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from bench.race import report, run_job
from bench.setting import ROOT, Setting
from bench.suites import SUITES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the jobs whose names match")
    parser.add_argument("--runs", type=int, help="alternating runs of each job (default: up to 9 if quick)")
    parser.add_argument("--data", type=Path, help="the folder of public data sets")
    parser.add_argument("--baselines", type=Path, help="the folder of baseline programs")
    parser.add_argument("--loshu", type=Path, help="the program to time (default: a release build)")
    for suite in SUITES.values():
        suite.add_options(parser)
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite {', '.join(sorted(unknown))}")

    if options.loshu is None:
        subprocess.run(["cargo", "build", "--release", "--quiet", "--package", "loshu"], cwd=ROOT, check=True)
    setting = Setting(options, options.loshu or ROOT / "target/release/loshu")
    agreed = True
    for name in options.suites or SUITES:
        for job in SUITES[name].jobs(setting):
            if re.search(options.only, job.name):
                agreed &= report(job, run_job(job, options.runs))
    return 0 if agreed else 1


sys.exit(main())
