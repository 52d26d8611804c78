"""The package gives the program's answers, in Python's types."""

import dataclasses
import doctest
import io
import json
import pickle
import re
import shutil
from fractions import Fraction
from pathlib import Path

import mypy.api
import numpy as np
import pandas as pd
import pytest

import ttt_par as ttt

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"


@pytest.mark.parametrize("page", ["python.md", "judging.md"])
def test_the_manuals_examples(page):
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / page),
        module_relative=False,
        optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS,
    )
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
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
    assert table[printed.columns].to_csv() == printed.to_csv()
    assert ttt.simulate_many(table) == results
    ttt.write_result("copy.json", results)
    assert Path("copy.json").read_bytes() == (DATA / version / "result.json").read_bytes()
    ttt.write_result("copy.csv", results)
    assert Path("copy.csv").read_text() == program(jobs, "--format", "csv")


@pytest.mark.parametrize("version", ["v1", "v3"])
def test_a_study_is_the_frame_of_the_programs_statistics(version, program):
    jobs = DATA / version / "jobs.csv"
    printed = pd.read_csv(io.StringIO(program(jobs, "--stats", "--format", "csv")))
    pd.testing.assert_frame_equal(ttt.to_frame(ttt.simulate_many(jobs)), printed)
    shard = ttt.to_frame(ttt.read_result(DATA / version / "shard-2.json"))
    assert list(shard.columns) == [*printed.columns, "first_game", "job_games"]
    assert "lead" in ttt.to_frame([]).columns


def test_results_of_any_calls_make_one_frame():
    shard = ttt.read_result(DATA / "v1/shard-2.json")[0]
    results = [ttt.simulate(1, 5), ttt.simulate(1, 5, gravity=True), shard]
    frame = pd.DataFrame(results)
    assert frame.gravity.tolist() == [False, True, False]
    assert frame.first_game.tolist() == [0, 0, shard.games]
    assert frame.job_games.tolist() == [5, 5, 2 * shard.games]
    assert f"first_game={shard.games}" in repr(shard)


def test_write_result_keeps_the_files_that_the_program_keeps():
    results = [ttt.simulate(1, 5)]
    for name in ("checkpoint.json", "shard-1.json"):
        shutil.copy(DATA / "v1" / name, name)
        with pytest.raises(ValueError, match="would be lost"):
            ttt.write_result(name, results)
        assert Path(name).read_bytes() == (DATA / "v1" / name).read_bytes()
    for name, cause in (("a.xlsx", "no .xlsx files"), ("a\0b.json", "zero byte")):
        with pytest.raises(ValueError, match=cause):
            ttt.write_result(name, results)
    with pytest.raises(ValueError, match="no room for a shard"):
        ttt.write_result("a.csv", ttt.read_result("shard-1.json"))
    assert not list(Path().glob("a*"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: ttt.read_result("absent/file"),
        lambda: ttt.simulate_many("absent/file"),
        lambda: ttt.simulate(1, 5, checkpoint="absent/file"),
        lambda: ttt.write_result("absent/file", [ttt.simulate(1, 5)]),
    ],
)
def test_a_missing_file_is_not_found(call):
    with pytest.raises(FileNotFoundError) as raised:
        call()
    assert raised.value.filename == "absent/file"


def test_intervals_are_the_programs_before_rounding(program):
    printed = program("--seed", 5, "--games", 12345, "--stats", "--format", "json")
    (job,) = json.loads(printed)["jobs"]
    result = ttt.simulate(5, 12345)
    for name, places in (("draws", 4), ("lead", 3), ("mean_length", 3)):
        value = job.get(f"{name}_share") or job[name]
        rounded = [round(figure, places) for figure in result.interval(name)]
        assert rounded == [value, job[f"{name}_low"], job[f"{name}_high"]]
    assert result.interval("x_wins").value == result.x_wins / 12345
    assert result.lead == (result.x_wins - result.o_wins) / 12345
    assert result.mean_length == np.average(range(10), weights=result.lengths)
    assert result.lengths == job["lengths"]


def test_a_margin_sizes_the_jobs_as_the_programs_does(program):
    sized = ttt.simulate(5, margin="0.1%")
    assert str(sized) == program("--seed", 5, "--margin", "0.1%")
    jobs = [{"seed": 5}, {"seed": 5, "games": 9}]
    assert ttt.simulate_many(jobs, margin="0.1%") == [sized, ttt.simulate(5, 9, device=None)]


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
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            assert pickle.loads(pickle.dumps(value, protocol)) == value


def test_values_that_differ_in_any_field_are_unequal():
    (move, *_) = ttt.openings()
    assert move != dataclasses.replace(move, rank=move.rank + 1)
    assert ttt.games(1, 0, position="a1") != ttt.games(1, 0, position="b2")


def test_the_pickles_of_releases_load():
    values = [
        ttt.simulate(1, 100),
        ttt.simulate(1, 100, gravity=True),
        ttt.read_result(DATA / "v2/shard-2.json")[0],
        ttt.exact(),
        ttt.replay(1, 2),
        ttt.openings(),
    ]
    assert pickle.loads((DATA / "v2/values.pickle").read_bytes()) == values
    for release in ("1.2", "1.3"):
        *loaded, openings, games = pickle.loads((DATA / release / "values.pickle").read_bytes())
        assert (loaded, games) == (values[:-1], ttt.games(1, 5))
        for old, new in zip(openings, values[-1], strict=True):
            share = round(new.share, 15)  # As those releases gave it.
            assert old == dataclasses.replace(new, share=share, low=share, high=share)
        assert np.array_equal(games.boards(4), ttt.games(1, 5).boards(4))


def test_a_shard_that_is_written_back_still_merges(program):
    ttt.write_result(
        "2.json", pickle.loads(pickle.dumps(ttt.read_result(DATA / "v2/shard-2.json")))
    )
    assert program("merge", DATA / "v2/shard-1.json", "2.json") == program(DATA / "v2/jobs.csv")


def test_tables_are_read_as_job_files_are():
    expected = [ttt.simulate(7, 50, board="4x3", k=3, x_player="win")]
    frame = pd.DataFrame({"Seed": [7], "N Games": [50], "m": 4, "n": 3, "k": 3, "X_Player": "win"})
    for table in (
        frame,
        frame.set_index("X_Player"),
        frame.set_index(["m", "Seed"]),
        frame.set_index("k", drop=False),
        frame.to_dict("records"),
    ):
        assert ttt.simulate_many(table) == expected
    assert ttt.simulate_many(frame.drop(columns="Seed"), seed=7) == expected
    assert ttt.simulate_many(frame[:0]) == ttt.simulate_many(pd.DataFrame()) == []
    assert ttt.simulate_many([]) == []


def errors_in(script):
    """The lines at which mypy complains."""
    Path("user.py").write_text(script)
    report, _, _ = mypy.api.run(["--strict", "--cache-dir=/dev/null", "user.py"])
    return re.findall(r"^user.py:(\d+): error", report, re.MULTILINE)


def test_keywords_have_types_that_mypy_checks():
    assert errors_in(
        "import numpy as np, ttt_par as ttt\n"
        "ttt.simulate(np.uint64(1), np.int64(9), k=np.int8(3), threads=np.int32(1), gravity=True)\n"
        "ttt.simulate_many([{'seed': 1}], games=9, device=None)\n"
        "ttt.simulate(1, 9, x_palyer='win')\n"
        "ttt.evaluate(['b2'], 9, board=3)\n"
    ) == ["4", "5"]


def test_the_manuals_examples_pass_mypy():
    pages = "".join((ROOT / "docs" / page).read_text() for page in ("python.md", "judging.md"))
    script = "".join(example.source for example in doctest.DocTestParser().get_examples(pages))
    assert errors_in(script.replace("import pandas", "import pandas  # type: ignore")) == []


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
        (lambda: ttt.simulate_many([{"seed": 1, "games": 1, "baord": "4x4"}]), "baord"),
        (lambda: ttt.simulate_many([{"seed": 1, "games": 1}], games=2), "contradicts"),
        (lambda: ttt.simulate_many(5), "jobs"),
        (lambda: ttt.simulate(1, 10, threads="2"), "threads"),
        (lambda: ttt.simulate(1, 10, device=0), "device"),
        (lambda: ttt.simulate(1, 10, simd=["avx2"]), "simd"),
        (lambda: ttt.simulate(1, 10, checkpoint=True), "checkpoint"),
        (lambda: ttt.simulate(1, 10, margin="1%"), "not both"),
        (lambda: ttt.simulate(1, 10, k=3, in_a_row=2), "not both"),
        (lambda: ttt.write_result("r.json", ttt.simulate(1, 1)), "a list"),
        (lambda: ttt.games(1, 10, only=1), "only"),
        (lambda: ttt.replay(1, 0, games=2), "games"),
        (lambda: ttt.replay(1, "0"), "index"),
        (lambda: ttt.replay(1, -1), "index"),
        (lambda: ttt.games(1, 10, only="tie"), "only"),
        (lambda: ttt.exact(board="7x7", in_a_row=4), "27 empty cells"),
        (lambda: ttt.simulate(1, 10, gravitty=None), "gravitty"),
        (lambda: ttt.simulate_many([{"gravitty": None}], seed=1, games=1), "meant as gravity"),
        (lambda: ttt.simulate_many([{}] * 5, seed=1, games=99), r"jobs\[1\].*give each its own"),
        (
            lambda: ttt.simulate_many(pd.DataFrame({"seed": [1], "opponent": "block"}), games=1),
            "x_player or o_player",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:the column")
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_what_is_passed_over_is_a_warning():
    with pytest.warns(UserWarning, match="'note' is ignored"):
        ttt.simulate_many(pd.DataFrame({"seed": [1], "games": [1], "note": ["a"]}))
    Path("jobs.csv").write_text("seed,games,note\n1,1,a\n")
    with pytest.warns(UserWarning, match="note") as warned:
        ttt.simulate_many("jobs.csv")
    assert warned[0].filename == __file__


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
    for key in ("cell", "x_wins", "row", "column", "wins_at_once", "loses_at_once"):
        assert [getattr(move, key) for move in moves] == [move[key] for move in printed["openings"]]
    assert [move.move for move in moves] == [move["move"] for move in printed["openings"]]
    for move in moves:
        ranked = printed["ranking"][move.rank - 1]
        assert move.cell in ranked["cells"]
        rounded = [round(figure, 3) for figure in (move.share, move.low, move.high)]
        assert rounded == [ranked["share"], ranked["low"], ranked["high"]]


def test_games_are_the_programs(program):
    printed = json.loads(
        program("replay", "--seed", 3, "--index", 7, "--games", 200, "--format", "json")
    )["games"]
    games = ttt.games(3, 200, index=7)
    assert games.index.dtype.type is np.uint64
    assert games.index.tolist() == [int(game["index"]) for game in printed]
    assert games.winner.tolist() == [{"X": 1, "O": -1, None: 0}[game["winner"]] for game in printed]
    assert games.cells.tolist() == [(game["cells"] + [-1] * 9)[:9] for game in printed]
    assert ttt.replay(3, 9) == ttt.Replay(printed[2]["cells"], printed[2]["winner"])
    assert np.array_equal(
        ttt.games(3, 200, index=7, only="o").cells, games.cells[games.winner == -1]
    )
    assert ttt.games(1, 0).cells.shape == (0, 9)
    assert ttt.games(1, 4, position="XXX/OO./...").cells.shape == (4, 4)


def test_every_attribute_of_the_library_is_a_field_and_a_keyword():
    attributes = ttt._core.Job({"seed": "0", "games": "0"}).variant().keys()
    assert attributes <= {field.name for field in dataclasses.fields(ttt.Result)}
    assert attributes == ttt.Variant.__optional_keys__ - {"k"}
