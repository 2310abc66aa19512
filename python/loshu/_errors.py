"""The exceptions."""

_FLAG = r"(?<![\w-])--([a-z]+(?:-[a-z]+)*)(?: <[^>]*>| ([XO]\b|\d+\b|[a-z]+[01]\b|numpad\b))?"


class Error(Exception):
    """Why a question got no answer."""

    __module__ = "loshu"


class BadInput(Error, ValueError):
    """The input is wrong, or describes a game too large to build."""

    __module__ = "loshu"


class Declined(Error, RuntimeError):
    """The input may be fine, but answering would pass a limit on time, memory or size."""

    __module__ = "loshu"


def from_engine(message: str, is_declined: bool) -> Error:
    """The exception for an engine's message, with keywords in place of the command's flags."""
    # It is slow to import, and most programs never need it.
    import re

    def as_keyword(flag: re.Match[str]) -> str:
        name, value = "seat" if flag[1] == "as" else flag[1].replace("-", "_"), flag[2]
        return f"{name}=" + ("" if value is None else value if value.isdigit() else f'"{value}"')

    return (Declined if is_declined else BadInput)(re.sub(_FLAG, as_keyword, message))
