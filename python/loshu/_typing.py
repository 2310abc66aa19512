"""Stand-ins for `typing`, which takes longer to import than a small game takes to solve."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import overload
else:

    def overload(function):
        return function


__all__ = ["TYPE_CHECKING", "overload"]
