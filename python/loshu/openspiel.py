"""OpenSpiel's `tic_tac_toe`, `connect_four` and `mnk`. Install `loshu[openspiel]`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pyspiel

from loshu._errors import BadInput
from loshu._oracle import BaseOracle, board_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Unpack

    from loshu._answer import Turn
    from loshu._arrays import Cells
    from loshu._types import Limits, Moves

__all__ = ["Bot", "Oracle"]


def _rules(game: pyspiel.Game) -> tuple[int, int, int, bool]:
    """The width, the height, the length of a line, and whether marks fall."""
    name, given = game.get_type().short_name, game.get_parameters()
    if name == "tic_tac_toe":
        return 3, 3, 3, False
    if name == "connect_four":
        return given.get("columns", 7), given.get("rows", 6), given.get("x_in_row", 4), True
    if name == "mnk":
        return given.get("m", 15), given.get("n", 15), given.get("k", 5), False
    raise BadInput(f"loshu reads OpenSpiel's tic_tac_toe, connect_four and mnk, not {name}")


class Oracle(BaseOracle[pyspiel.State]):
    """Exact answers about the states of one OpenSpiel game, given as a `Game` or by its name.

    An agent to grade is a `Bot`, a `Policy`, or a function from a state to an action or a list of them.
    """

    def __init__(self, game: pyspiel.Game | str, **limits: Unpack[Limits]) -> None:
        self.game = pyspiel.load_game(game) if isinstance(game, str) else game
        self._rules = width, height, run, gravity = _rules(self.game)
        super().__init__(width, height, run, gravity=gravity, limits=limits)

    def board(self, state: pyspiel.State, /) -> Cells:
        """The state's board, top row first, with 1 for player 0 and -1 for player 1."""
        if not isinstance(state, pyspiel.State) or _rules(state.get_game()) != self._rules:
            raise BadInput(f"this is not a state of {self.game}")
        # The tensors differ from game to game in their planes and in which way is up. The text does not.
        return board_of(str(state).upper().split())

    def bot(self, player: str = "perfect", *, seed: int | None = None) -> Bot:
        """One of loshu's players, as a bot for either seat."""
        return Bot(self.opponent(player, seed=seed))

    def _ask(self, agent: Any, turn: Turn) -> Moves:
        state = self.game.new_initial_state()
        for action in turn.moves:
            state.apply_action(int(action))
        if hasattr(agent, "action_probabilities"):
            return [action for action, chance in agent.action_probabilities(state).items() if chance > 0]
        chosen: Moves = agent.step(state) if hasattr(agent, "step") else agent(state)
        return chosen


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """What `Oracle.bot` gives. It keeps no state, so it can join a game at any point."""

    def __init__(self, act: Callable[[pyspiel.State], int]) -> None:
        super().__init__()
        self._act = act

    def step(self, state: pyspiel.State) -> int:
        """The action that it takes."""
        return self._act(state)

    def restart_at(self, state: pyspiel.State) -> None:
        """There is nothing to forget."""
