"""Uses all that is new in release 1.2. tests/data/1.2/python.txt is what that printed."""

import numpy as np

import ttt_par as ttt

four = dict(k=4, gravity=True)

games = ttt.games(1, 4, board="7x6", **four)
boards = games.boards(11)
print(games.lengths.tolist(), games.start.shape, boards.dtype, boards[0].tolist())
print(repr(ttt.evaluate(boards, 100, seed=5, threads=1, simd="scalar", device="cpu", **four)))
print(ttt.evaluate(["4453", 44], "1e2", board="7x6", x_player="win", **four).tolist())
print(ttt.evaluate(np.eye(1, 9).reshape(1, 3, 3), 30, each_move=True, progress=max).tolist())
print(ttt.evaluate(["X . ./. O ./. . .", "X O X/X O O/O X X", "b2"], 10).tolist())

result = ttt.simulate(2, margin="5%", position=boards[1], **four)
print(repr(result), result.lead, result.first_game, result.job_games)
print(ttt.simulate_many([{"k": 3, "m": 4, "n": 3}], seed=np.int64(3), games=np.float32(1e3)))

for move in ttt.openings(position="a1 a2 b1")[5], ttt.openings(board="7x6", games=500, **four)[3]:
    print(move.cell, move.row, move.column, move.wins_at_once, move.loses_at_once)
    print(move.share, move.low, move.high, move.rank)
print(ttt.Opening(4, 1, 2, 3, 6, False, False, 2, 2, 0.5, 0.4, 0.6, 1).rank)
