"""The package gives the program's answers, in Python's types."""

import dataclasses
import doctest
import io
import json
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ttt_par as ttt

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"


def test_the_manuals_examples():
    failed, tried = doctest.testfile(
        str(ROOT / "docs/python.md"),
        module_relative=False,
        optionflags=doctest.NORMALIZE_WHITESPACE,
    )
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_files_frames_and_dicts_give_the_stored_results(version, program):
    jobs = DATA / version / "jobs.csv"
    results = ttt.simulate_many(jobs)
    assert results == ttt.read_result(DATA / version / "result.json")
    assert "".join(map(str, results)) == program(jobs)
    frame = pd.read_csv(jobs)
    assert ttt.simulate_many(frame) == ttt.simulate_many(frame.convert_dtypes()) == results
    assert ttt.simulate_many(frame.to_dict("records")) == results

    table = pd.DataFrame(results)
    printed = pd.read_csv(io.StringIO(program(jobs, "--format", "csv")))
    assert table.to_csv() == printed.to_csv()
    assert ttt.simulate_many(table) == results
    ttt.write_result("copy.json", results)
    assert Path("copy.json").read_bytes() == (DATA / version / "result.json").read_bytes()


def test_intervals_are_the_programs(program):
    job = json.loads(program("--seed", 5, "--games", 12345, "--stats", "--format", "json"))["jobs"][
        0
    ]
    result = ttt.simulate(5, 12345)
    assert result.interval("draws") == (job["draws_share"], job["draws_low"], job["draws_high"])
    assert (result.mean_length, result.lengths) == (job["mean_length"], job["lengths"])


def test_results_compare_and_pickle():
    plain, gravity = ttt.simulate_many([{"seed": 1}, {"seed": 1, "gravity": 1.0}], games=100)
    assert plain == ttt.simulate(np.uint64(1), 1e2) != gravity
    assert len({plain, ttt.simulate(1, 100)}) == 1
    assert "gravity=True" in repr(gravity)
    shard = ttt.read_result(DATA / "v2/shard-2.json")[0]
    assert (shard.first_game, shard.games, shard.job_games) == (2500, 2500, 5000)
    for value in (
        plain,
        gravity,
        shard,
        ttt.exact(),
        ttt.replay(1, 2),
        ttt.games(1, 5),
        ttt.openings(),
    ):
        assert pickle.loads(pickle.dumps(value)) == value


def test_the_largest_seed_stays_exact(program):
    seed = 2**64 - 1
    assert str(ttt.simulate(seed, 1000)) == program("--seed", seed, "--games", 1000)
    frame = pd.DataFrame({"seed": [seed, 1], "games": [1e3, 10.0]})
    assert [result.seed for result in ttt.simulate_many(frame)] == [seed, 1]


@pytest.mark.parametrize("seed", [-1, 1.5, 2**64, 2.0**60, float("nan"), None, True])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(ValueError, match="seed"):
        ttt.simulate(seed, 10)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ttt.simulate(1, 10, x_palyer="win"), "x_palyer"),
        (lambda: ttt.simulate(1, 10, threads=0), "threads"),
        (lambda: ttt.simulate(1, 0).mean_length, "no games"),
        (lambda: ttt.simulate_many([{"seed": 1, "games": 1}, {"seed": 1}]), r"jobs\[1\].*games"),
        (lambda: ttt.simulate_many([(1, 10)]), "must be a dict"),
        (
            lambda: ttt.simulate_many([{"seed": 1, "games": 1, "rng": "lab"}], rng="pcg"),
            "contradicts",
        ),
        (lambda: ttt.replay(1, -1), "index"),
        (lambda: ttt.games(1, 10, only="tie"), "only"),
        (lambda: ttt.exact(board="7x7", in_a_row=4), "25 empty cells"),
        (lambda: ttt.read_result("absent.json"), "absent.json"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_what_is_passed_over_is_a_warning():
    with pytest.warns(UserWarning, match="'note' is ignored"):
        ttt.simulate_many(pd.DataFrame({"seed": [1], "games": [1], "note": ["a"]}))
    Path("jobs.csv").write_text("seed,games,note\n1,1,a\n")
    with pytest.warns(UserWarning, match="note"):
        ttt.simulate_many("jobs.csv")


def test_exact_chances_of_any_size():
    chances = ttt.exact(board="4x3", in_a_row=3, x_player="win", o_player="perfect:90%")
    assert chances.x_wins == Fraction(15204968327769509, 33530112000000000)
    assert sum(move * chance for move, chance in enumerate(chances.lengths)) == chances.mean_length


def test_openings_are_the_programs(program):
    printed = json.loads(
        program(
            "openings", "--board", "7x6", "-k", 4, "--gravity", "--games", 500, "--format", "json"
        )
    )
    moves = ttt.openings(board="7x6", in_a_row=4, gravity=True, games=500)
    assert [(m.cell, m.x_wins) for m in moves] == [
        (m["cell"], m["x_wins"]) for m in printed["openings"]
    ]


def test_games_are_the_programs(program):
    printed = json.loads(
        program("replay", "--seed", 3, "--index", 7, "--games", 200, "--format", "json")
    )["games"]
    games = ttt.games(3, 200, index=7)
    assert games.index.tolist() == [int(game["index"]) for game in printed]
    assert games.winner.tolist() == [{"X": 1, "O": -1, None: 0}[game["winner"]] for game in printed]
    assert games.cells.tolist() == [(game["cells"] + [-1] * 9)[:9] for game in printed]
    assert ttt.replay(3, 9) == ttt.Replay(printed[2]["cells"], printed[2]["winner"])
    assert np.array_equal(
        ttt.games(3, 200, index=7, only="o").cells, games.cells[games.winner == -1]
    )
    assert ttt.games(1, 0).cells.shape == (0, 9)
    assert ttt.games(1, 4, position="XXX/OO./...").cells.shape == (4, 4)


def test_every_attribute_of_the_library_is_a_field():
    result = ttt.simulate(1, 1, gravity=True)
    assert result._played.job.attributes().keys() <= {f.name for f in dataclasses.fields(result)}
