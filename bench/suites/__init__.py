"""Each suite is a module with `add_options(parser)` and `jobs(setting)`."""

from types import ModuleType

from bench.suites import players, polya, proofs, python, search, tables

SUITES: dict[str, ModuleType] = {
    "search": search,
    "proofs": proofs,
    "tables": tables,
    "polya": polya,
    "players": players,
    "python": python,
}
