"""Times OpenSpiel's random rollouts, which run in its C++, beside our games on one thread."""

import statistics
import time

import pyspiel

import ttt_par as ttt

PAIRS = 5
VARIANTS = {
    "tic_tac_toe": {},
    "mnk(m=4,n=4,k=4)": {"board": "4x4", "k": 4},
    "mnk(m=7,n=7,k=4)": {"board": "7x7", "k": 4},
    "gomoku(size=15,connect=5)": {"board": "15x15", "k": 5},
    "gomoku(size=15,connect=5,wrap=True)": {"board": "15x15", "k": 5, "wrap": True},
    "gomoku(size=4,dims=3,connect=4)": {"board": "4x4x4", "k": 4},
    "gomoku(size=3,connect=3,anti=True)": {"misere": True},
    "connect_four": {"board": "7x6", "k": 4, "gravity": True},
}


def games_a_second(play):
    """`play` is given more and more games, until they take a while."""
    games = 100
    while True:
        start = time.perf_counter()
        play(games)
        seconds = time.perf_counter() - start
        if seconds > 0.2:
            return games / seconds
        games *= 4


def compare(name, variant):
    game = pyspiel.load_game(name)

    def play_theirs(games):
        # A search of one simulation only judges its root, by so many rollouts.
        rollouts = pyspiel.RandomRolloutEvaluator(games, 1)
        bot = pyspiel.MCTSBot(game, rollouts, 2, 1, 1000, False, 1, False)
        bot.mcts_search(game.new_initial_state())

    def play_ours(games):
        ttt.simulate(1, games, threads=1, **variant)

    pairs = [(games_a_second(play_theirs), games_a_second(play_ours)) for _ in range(PAIRS)]
    theirs = statistics.median(theirs for theirs, _ in pairs)
    lead = statistics.median(ours / theirs for theirs, ours in pairs)
    print(f"{name}: {theirs / 1e6:.3g} million games a second, and our lead is {lead:.0f}")


if __name__ == "__main__":
    for name, variant in VARIANTS.items():
        compare(name, variant)
