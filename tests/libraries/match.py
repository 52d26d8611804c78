"""The manual's evaluator against OpenSpiel's own rollouts, at equal time for each move."""

import time
from collections import Counter

import manual
import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

GAME = pyspiel.load_game("connect_four")
GAMES = 100
SECONDS = 0.05
EXPLORATION = 2
ENDLESS = 10**9  # Simulations.


class TimeIsUp(Exception):
    pass


class TimedBot(mcts.MCTSBot):
    """OpenSpiel's search in Python, which has no time limit of its own."""

    def __init__(self, evaluator):
        super().__init__(
            GAME, EXPLORATION, ENDLESS, evaluator, random_state=np.random.RandomState(1)
        )

    def mcts_search(self, state):
        self.end = time.perf_counter() + SECONDS
        try:
            return super().mcts_search(state)
        except TimeIsUp as stop:
            return stop.args[0]

    def _apply_tree_policy(self, root, state):
        if root.children and time.perf_counter() > self.end:
            raise TimeIsUp(root)
        return super()._apply_tree_policy(root, state)


def score(bot, opponent):
    results = Counter()
    for game in range(GAMES):
        state, side = GAME.new_initial_state(), game % 2
        while not state.is_terminal():
            state.apply_action((bot if state.current_player() == side else opponent).step(state))
        results[state.returns()[side]] += 1
    return f"{results[1]} wins, {results[0]} draws and {results[-1]} losses"


if __name__ == "__main__":
    in_python = TimedBot(mcts.RandomRolloutEvaluator(1, np.random.RandomState(2)))
    rollouts = pyspiel.RandomRolloutEvaluator(1, 2)
    in_cpp = pyspiel.MCTSBot(
        GAME,
        rollouts,
        EXPLORATION,
        ENDLESS,
        max_memory_mb=1000,
        solve=True,
        seed=3,
        verbose=False,
        max_wall_clock_time=SECONDS,
    )
    for language, opponent in (("Python", in_python), ("C++", in_cpp)):
        print(f"Against OpenSpiel in {language}: {score(TimedBot(manual.evaluator()), opponent)}")
