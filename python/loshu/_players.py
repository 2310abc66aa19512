"""Questions about players."""

from __future__ import annotations

from loshu._call import ask, ask_each, keywords, run
from loshu._typing import TYPE_CHECKING, overload
from loshu.answers import Advice, Chances, Chosen, Graded, Matched, Reviewed, Trained, Verified

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Literal

    from typing_extensions import Unpack

    from loshu import _types
    from loshu._types import Batch, Drawn, Game, Mark, Path, Played, PlayedAndDrawn, Player, Symmetry


def verify(
    game: Game, player: Player, *, seat: Mark | None = None, **options: Unpack[PlayedAndDrawn]
) -> Verified:
    """Can this player ever lose? It tries every reply, and every move that the player leaves open.

    Args:
        player: A name such as `"win,block,center"`, or a function. That gets a `Turn`, and returns a move or
            a list of those that it might equally play. An exception in it comes through, with `turn`.
        seat: The mark that it plays. The default is the one to move.
        ignores_history: Your word that it looks only at the board, so that each is put to it only once.

    The other options are those of `solve`.

    >>> verify("tictactoe", lambda turn: turn.legal[0], seat="O").never_loses
    False
    """
    return ask(Verified, "verify", game, **keywords(locals(), "game"))


def grade(
    game: Game,
    player: Player,
    *,
    sample: int | None = None,
    seat: Mark | None = None,
    min_ply: int = 0,
    **options: Unpack[Played],
) -> Graded:
    """How often is this player right, over all positions or a `sample`? Players are as in `verify`."""
    return ask(Graded, "grade", game, **keywords(locals(), "game"))


@overload
def review(game: Game, *, batch: Batch, **options: Unpack[_types.SolverOptions]) -> list[Reviewed]: ...
@overload
def review(game: Game, **options: Unpack[Drawn]) -> Reviewed: ...
def review(game: Game, **options: Any) -> Reviewed | list[Reviewed]:
    """How well did each side play these `moves`, or each game in a `batch`?"""
    return ask_each(Reviewed, "review", game, **options)


def odds(
    game: Game,
    *,
    against: Player | None = None,
    seat: Mark | None = None,
    sample: int | None = None,
    **options: Unpack[Played],
) -> Chances:
    """What are the chances under random play, and for `seat` playing soundly `against` a player?

    They are exact, unless `sample` says how many random games to estimate them from.
    """
    return ask(Chances, "odds", game, **keywords(locals(), "game"))


def strategy(
    game: Game,
    *,
    seat: Mark | None = None,
    punish: bool = False,
    symmetry: Symmetry = "board",
    effort: int = 1,
    output: Path | Sequence[Path] | None = None,
    dark: bool = False,
    **options: Unpack[_types.Position],
) -> Advice:
    """What should a person do? `output` saves it as the player `strategy:FILE`, or draws it."""
    return ask(Advice, "strategy", game, **keywords(locals(), "game"))


def move(game: Game, player: Player = "level:5", **options: Unpack[Played]) -> Chosen:
    """What would this player do here?"""
    return ask(Chosen, "move", game, player=player, **options)


def match(
    game: Game,
    player: Player,
    opponent: Player,
    *,
    games: int | None = None,
    opening: int = 0,
    seat: Mark | None = None,
    **options: Unpack[Played],
) -> Matched:
    """Which player is stronger? Each pair of games opens with `opening` random plies.

    They take turns to start, unless `seat` is the mark of `player`.
    """
    return ask(Matched, "match", game, player, opponent, games=games, opening=opening, seat=seat, **options)


def train(
    game: Game,
    learner: Literal["menace", "network"],
    *,
    output: Path | Sequence[Path] | None = None,
    seat: Mark | None = None,
    games: int | None = None,
    against: Player | None = None,
    beads: Sequence[int] | None = None,
    rewards: Sequence[int] | None = None,
    positions: int | None = None,
    epochs: int | None = None,
    **options: Unpack[_types.Trained],
) -> Trained:
    """Can it be learned? `output` saves the player `menace:FILE` or `network:FILE`, or draws its progress.

    A network takes `positions` and `epochs`. The other keywords are for MENACE.
    """
    return ask(Trained, "train", game, learner, **keywords(locals(), "game", "learner"))


def play(
    game: Game,
    *,
    seat: Mark | None = None,
    level: int | None = None,
    against: Player | None = None,
    **options: Unpack[Played],
) -> None:
    """Plays with you, through `input` and `print`, at a `level` from 1 to 5 or `against` any player."""
    run("play", [game], keywords(locals(), "game"), write=print)
