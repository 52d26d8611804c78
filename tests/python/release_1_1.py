"""Uses every function and class of release 1.1. tests/data/v2/python.txt is what that printed."""

import dataclasses
from pathlib import Path

import pandas

import ttt_par as ttt

four = dict(board="7x6", in_a_row=4, gravity=True)

result = ttt.simulate(1, 1e4, threads=2, simd="scalar", device="cpu", progress=lambda *_: None)
print(repr(result), result, result.lengths, result.mean_length, result.interval("draws"))
print(repr(ttt.simulate(seed="7", games=500, x_player="block:90%", checkpoint="run.json", **four)))
print(ttt.read_result(Path("run.json")))

rows = [{"seed": 1, "board": "4x3", "in_a_row": 3}, {"seed": 2, "position": "X../.O./..."}]
results = ttt.simulate_many(rows, games=9)
print(pandas.DataFrame(results).to_csv(), dataclasses.asdict(results[1])["position"])
print(ttt.simulate_many(pandas.DataFrame(rows), games=9) == results, ttt.simulate_many([]))
Path("jobs.txt").write_text("3056 100\n")
ttt.write_result("result.json", ttt.simulate_many("jobs.txt", rng="lab"))
print(Path("result.json").read_text())

print(ttt.exact(o_player="perfect", threads=1))
for move in ttt.openings()[4], ttt.openings(seed=2, games=500, **four)[3]:
    print(move.cell, move.x_wins, move.o_wins, move.draws)
print(ttt.replay(seed=1, index=6258))
games = ttt.games(1, 20, index=5, only="O")
print(len(games), games.cells.tolist(), games.winner.tolist(), games.index.tolist())
for kind in ttt.Chances, ttt.Games, ttt.Interval, ttt.Opening, ttt.Replay, ttt.Result:
    print(kind.__name__)
