"""Each suite is a module with `add_options(parser)` and `jobs(setting)`."""

from types import ModuleType

from bench.suites import polya, search, tables

SUITES: dict[str, ModuleType] = {
    "search": search,
    "tables": tables,
    "polya": polya,
}
