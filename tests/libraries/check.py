"""Replays our games in other libraries, which must agree on every board, legal move and end.

Each replay takes the actions of one game. Before each, and at the end, it yields the board by the
manual's line, the legal actions, and X's reward if the game is over.
"""

import functools
import itertools

import jax
import kaggle_environments
import manual
import numpy as np
import pgx
import pyspiel
from open_spiel.python.algorithms import mcts
from pettingzoo.classic import connect_four_v3, tictactoe_v3

import ttt_par as ttt

GAMES = 2000
VARIANTS = {
    "tic_tac_toe": {},
    "connect_four": {"board": "7x6", "k": 4, "gravity": True},
}


def in_open_spiel(name, actions):
    state = pyspiel.load_game(name).new_initial_state()
    for action in [None, *actions]:
        if action is not None:
            state.apply_action(action)
        reward = state.returns()[0] if state.is_terminal() else None
        yield manual.converted("OpenSpiel", state=state), state.legal_actions(), reward


def in_petting_zoo(name, actions):
    env = (tictactoe_v3 if name == "tic_tac_toe" else connect_four_v3).env()
    env.reset()
    x_player = env.possible_agents[0]
    for action in [None, *actions]:
        if action is not None:
            env.step(action)
        observation, _, is_over, _, _ = env.last()
        view = manual.converted("PettingZoo", observation=observation)
        legal = np.flatnonzero(observation["action_mask"])
        yield (
            manual.converted("The mover", view=view),
            legal,
            env.rewards[x_player] if is_over else None,
        )


@functools.cache
def pgx_game(name):
    env = pgx.make(name)
    return env.init(jax.random.PRNGKey(0)), jax.jit(env.step)


def in_pgx(name, actions):
    state, step = pgx_game(name)
    x_player = int(state.current_player)
    for action in [None, *actions]:
        if action is not None:
            state = step(state, action)
        view = manual.converted("pgx", state=state)
        reward = np.asarray(state.rewards)[x_player] if state.terminated else None
        yield (
            manual.converted("The mover", view=view),
            np.flatnonzero(state.legal_action_mask),
            reward,
        )


@functools.cache
def connect_x():
    return kaggle_environments.make("connectx")


def in_kaggle(_, actions):
    env = connect_x()
    env.reset()
    for action in [None, *actions]:
        if action is not None:
            env.step([action, action])
        observation = env.state[0].observation
        # It lists no legal moves, but refuses a column whose top cell is marked.
        legal = [column for column in range(7) if observation.board[column] == 0]
        reward = env.state[0].reward if env.done else None
        yield manual.converted("Kaggle", observation=observation), legal, reward


def check(replay, name):
    variant = VARIANTS[name]
    games = ttt.games(1, GAMES, **variant)
    all_boards = np.stack([games.boards(moves) for moves in range(games.cells.shape[1] + 1)], 1)
    actions_of = (lambda cells: cells % 7) if variant else (lambda cells: cells)
    for game, length in enumerate(games.lengths):
        boards = all_boards[game, : length + 1]
        counts = ttt.evaluate(boards, 1, each_move=True, **variant)
        theirs = list(replay(name, actions_of(games.cells[game, :length]).tolist()))
        for board, after, (their_board, legal, reward) in zip(boards, counts, theirs, strict=True):
            assert np.array_equal(their_board, board), (game, board, their_board)
            ours = sorted(actions_of(np.flatnonzero(after.sum(axis=-1))))
            assert ours == (list(legal) if reward is None else []), (game, board)
        assert theirs[-1][2] == games.winner[game], game
    print(f"{replay.__name__}: {GAMES} games of {name} agree")


def check_gomoku(size, dims, connect, wrap, anti):
    """OpenSpiel numbers the cells as we do. `anti` is its name for misère."""
    theirs = pyspiel.load_game(
        "gomoku", {"size": size, "dims": dims, "connect": connect, "wrap": wrap, "anti": anti}
    )
    board = "x".join([str(size)] * dims)
    games = ttt.games(1, GAMES, board=board, k=connect, wrap=wrap, misere=anti)
    for cells, length, winner in zip(games.cells, games.lengths, games.winner, strict=True):
        state = theirs.new_initial_state()
        for cell in cells[:length]:
            assert not state.is_terminal(), cells
            state.apply_action(cell)
        assert state.is_terminal(), cells
        assert state.returns()[0] == winner, cells
    print(f"in_open_spiel: {GAMES} games of {theirs} agree")


def check_evaluator():
    game = pyspiel.load_game("connect_four")
    bot = mcts.MCTSBot(game, 2, 3000, manual.evaluator(), random_state=np.random.RandomState(1))
    for moves, best in (([1, 1, 2, 2], 3), ([0, 6, 0, 6, 0], 0)):
        state = game.new_initial_state()
        for move in moves:
            state.apply_action(move)
        assert bot.step(state) == best, moves
    print("the evaluator finds a win for X, and a block for O")


if __name__ == "__main__":
    for replay in (in_open_spiel, in_petting_zoo, in_pgx):
        for name in VARIANTS:
            check(replay, name)
    check(in_kaggle, "connect_four")
    for shape in ((9, 2, 5), (4, 3, 4), (5, 3, 3), (3, 4, 3)):
        for wrap, anti in itertools.product((False, True), repeat=2):
            check_gomoku(*shape, wrap, anti)
    check_evaluator()
