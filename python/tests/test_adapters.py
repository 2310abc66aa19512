"""The adapters, against the libraries themselves."""

import random
from typing import Any

import numpy as np
import pyspiel
import pytest
from kaggle_environments import make
from open_spiel.python.policy import UniformRandomPolicy
from pettingzoo import make as make_zoo

import loshu
from loshu import kaggle, openspiel, pettingzoo

SMALL_CONNECT_FOUR = "connect_four(rows=3,columns=4,x_in_row=3)"
GAMES = 30


def assert_agrees(oracle: Any, view: Any, actions: list[int], legal: list[int], reward: float | None) -> None:
    """Both the position that is seen and the one that the actions reach have these moves and this ending."""
    seen = loshu.show(oracle.spec, board=oracle.board(view), notation=oracle.notation)
    assert seen == loshu.show(oracle.spec, moves=actions, notation=oracle.notation)
    assert oracle.legal_moves(view) == [int(move) for move in seen.moves] == legal
    assert reward == ({"X": 1, "O": -1, None: 0}[seen.winner] if seen.finished else None)


@pytest.mark.parametrize(
    "name", ["tic_tac_toe", "connect_four", SMALL_CONNECT_FOUR, "mnk(m=4,n=3,k=3)", "mnk(m=5,n=6,k=4)", "mnk"]
)
def test_random_games_agree_with_openspiel(name: str) -> None:
    oracle, rng = openspiel.Oracle(name), random.Random(1)
    for _ in range(2 if name == "mnk" else GAMES):
        state = oracle.game.new_initial_state()
        while not state.is_terminal():
            assert_agrees(oracle, state, state.history(), state.legal_actions(), None)
            state.apply_action(rng.choice(state.legal_actions()))
        assert_agrees(oracle, state, state.history(), [], state.returns()[0])


@pytest.mark.parametrize("name", ["tictactoe_v3", "connect_four_v3"])
def test_random_games_agree_with_pettingzoo(name: str) -> None:
    env, rng = make_zoo("aec", f"classic/{name}"), random.Random(1)
    oracle = pettingzoo.Oracle(env)
    for _ in range(GAMES):
        env.reset()
        actions: list[int] = []
        while not any(env.terminations.values()):
            observation = env.observe(env.agent_selection)
            legal = np.flatnonzero(observation["action_mask"]).tolist()
            assert_agrees(oracle, observation, actions, legal, None)
            actions.append(rng.choice(legal))
            env.step(actions[-1])
        last = env.observe(env.possible_agents[len(actions) % 2])
        assert_agrees(oracle, last, actions, [], env.rewards[env.possible_agents[0]])


@pytest.mark.parametrize("configuration", [{}, {"rows": 3, "columns": 5, "inarow": 3}])
def test_random_games_agree_with_kaggle(configuration: dict[str, int]) -> None:
    env, rng = make("connectx", configuration), random.Random(1)
    oracle = kaggle.Oracle(env.configuration)
    for _ in range(5):
        env.reset()
        actions: list[int] = []
        while not env.done:
            observation = env.state[0].observation
            legal = [column for column in range(env.configuration.columns) if not observation.board[column]]
            assert_agrees(oracle, observation, actions, legal, None)
            actions.append(rng.choice(legal))
            env.step([actions[-1]] * 2)
        assert_agrees(oracle, env.state[0].observation, actions, [], env.state[0].reward)


def test_openspiel_values_are_those_of_its_own_search() -> None:
    oracle, rng = openspiel.Oracle(SMALL_CONNECT_FOUR), random.Random(2)

    def negamax(state: Any) -> float:
        if state.is_terminal():
            return float(state.returns()[len(state.history()) % 2])
        return max(-negamax(state.child(action)) for action in state.legal_actions())

    for _ in range(10):
        state = oracle.game.new_initial_state()
        for _ in range(4):
            state.apply_action(rng.choice(state.legal_actions()))
        worths = {action: -negamax(state.child(action)) for action in state.legal_actions()}
        assert {action: oracle.move_values(state)[action] for action in worths} == worths
        assert oracle.value(state) == max(worths.values())
        assert oracle.best_moves(state) == [
            action for action in worths if worths[action] == oracle.value(state)
        ]


def test_loshu_plays_and_grades_in_openspiel() -> None:
    oracle = openspiel.Oracle("mnk(m=4,n=3,k=3)")
    for seed in range(10):
        bots = [oracle.bot(seed=seed), pyspiel.make_uniform_random_bot(1, seed)]
        assert pyspiel.evaluate_bots(oracle.game.new_initial_state(), bots, seed) == [1, -1]
    oracle = openspiel.Oracle("tic_tac_toe")
    graded = oracle.grade(UniformRandomPolicy(oracle.game))
    assert graded.sound_share == loshu.grade("tictactoe", "random").sound_share
    assert oracle.grade(oracle.bot(), sample=100).sound_share == 1
    state = oracle.game.new_initial_state()
    for action in oracle.verify(lambda state: state.legal_actions()[0], seat="O").shortest_loss or ():
        state.apply_action(int(action))
    assert state.returns() == [1, -1]


@pytest.mark.parametrize(
    ("name", "player"), [("tictactoe_v3", "perfect"), ("connect_four_v3", "lookahead:4")]
)
def test_loshu_plays_and_grades_in_pettingzoo(name: str, player: str) -> None:
    env, rng = make_zoo("aec", f"classic/{name}"), random.Random(3)
    oracle = pettingzoo.Oracle(env)
    players: list[Any] = [lambda seen: rng.choice(oracle.legal_moves(seen)), oracle.opponent(player, seed=1)]
    rewards = []
    for _ in range(10):
        env.reset()
        actions: list[int] = []
        while not any(env.terminations.values()):
            observation = env.observe(env.agent_selection)
            # An agent that is graded sees just what the environment would show it.
            turn = loshu.Turn(loshu.show(oracle.spec, moves=actions, notation=oracle.notation))
            turn["legal"] = turn.moves
            np.testing.assert_equal(oracle._ask(lambda seen: seen, turn), observation)
            actions.append(players[len(actions) % 2](observation))
            env.step(actions[-1])
        rewards.append(env.rewards[env.possible_agents[1]])
    assert min(rewards) >= 0 and max(rewards) == 1
    late = len(oracle.solver.cells) * 2 // 3
    assert oracle.grade(oracle.best_moves, sample=30, min_ply=late).sound_share == 1
    assert (oracle.grade(oracle.legal_moves, sample=30, min_ply=late).sound_share or 1) < 1


def test_loshu_plays_and_grades_in_kaggle() -> None:
    env = make("connectx", {"rows": 4, "columns": 4, "inarow": 3}, debug=True)
    oracle = kaggle.Oracle(env.configuration)
    assert [side.reward for side in env.run([oracle.opponent(), "negamax"])[-1]] == [1, -1]
    assert oracle.verify(oracle.opponent(), ignores_history=True, moves=[1, 1]).shortest_loss is None
    graded = oracle.grade(env.agents["negamax"], sample=40)
    assert graded.sound_share and graded.random_share and graded.sound_share > graded.random_share


def test_what_is_not_a_position_of_the_game_is_refused() -> None:
    env = make_zoo("aec", "classic/tictactoe_v3")
    env.reset()
    waiting = env.observe("player_2")
    env.step(4)
    refusals: list[Any] = [
        lambda: openspiel.Oracle("chess"),
        lambda: openspiel.Oracle("tic_tac_toe").value(pyspiel.load_game("connect_four").new_initial_state()),
        lambda: pettingzoo.Oracle("go_v5"),
        lambda: pettingzoo.Oracle(env).value(waiting),
        lambda: pettingzoo.Oracle(env).value(env.observe("player_1")),
        lambda: pettingzoo.Oracle("connect_four_v3").value(env.observe("player_2")),
        lambda: kaggle.Oracle().value({"board": [3] * 42}),
        lambda: kaggle.Oracle().value({"board": [1] + [0] * 41}),
    ]
    for refused in refusals:
        with pytest.raises(loshu.BadInput):
            refused()
