"""Expands a cycle index with python-flint: `flint_polya.py RUNS inventory|X,O CYCLE_INDEX_AS_JSON`.

It prints the median seconds, and then the answer with a term on each line.
"""

import importlib
import json
import statistics
import sys
import time
from typing import Any

# Only the benchmark's own Python has it, so the type checker cannot follow an import statement.
flint = importlib.import_module("flint")


def inventory(terms: list[tuple[int, dict[int, int]]]) -> Any:
    context = flint.fmpz_mpoly_ctx.get(("x", "o"), "lex")
    x, o = context.gens()
    total = context.constant(0)
    for elements, cycles in terms:
        product = context.constant(elements)
        for length, count in cycles.items():
            product *= (1 + x**length + o**length) ** count
        total += product
    return total / sum(elements for elements, _ in terms)


def main() -> None:
    runs, question, index = sys.argv[1:]
    terms = [
        (int(term["elements"]), {int(length): count for length, count in term["cycles"].items()})
        for term in json.loads(index)
    ]
    polynomial, seconds = inventory(terms), []
    for _ in range(int(runs)):
        started = time.perf_counter()
        polynomial = inventory(terms)
        seconds.append(time.perf_counter() - started)
    print(statistics.median(seconds))
    if question == "inventory":
        for (crosses, noughts), count in polynomial.terms():
            print(crosses, noughts, count)
    else:
        print(polynomial[tuple(map(int, question.split(",")))])


main()
