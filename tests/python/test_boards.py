"""Positions in bulk, and as arrays."""

import numpy as np
import pandas as pd
import pytest

import ttt_par as ttt

FOUR = {"in_a_row": 4, "gravity": True}
MASKED = np.ma.masked_equal(np.eye(1, 9).reshape(1, 3, 3), 1)


def counts_of(result):
    return [result.x_wins, result.o_wins, result.draws]


@pytest.fixture
def boards():
    return ttt.games(1, 30, board="7x6", **FOUR).boards(12)


def test_boards_hold_the_start_and_the_first_moves():
    games = ttt.games(3, 50, position="b2")
    for moves in (0, 3, 99):
        expected = np.zeros((50, 9), np.int8)
        expected[:, 4] = 1
        for row in range(50):
            for move, cell in enumerate(ttt.replay(3, row, position="b2").cells[:moves]):
                expected[row, cell] = (-1, 1)[move % 2]
        assert games.boards(moves).dtype == np.int8
        assert np.array_equal(games.boards(moves), expected.reshape(50, 3, 3))
    assert np.bincount(games.lengths).tolist() == ttt.simulate(3, 50, position="b2").lengths
    assert ttt.games(1, 0, board="4x3", k=3).boards(2).shape == (0, 3, 4)


def test_a_list_that_is_too_large_says_what_it_would_take():
    with pytest.raises(MemoryError, match=r"2\.7e\+07 GB"):
        ttt.games(1, 1e15)


def test_boards_take_a_number_of_moves_for_each_game():
    games = ttt.games(3, 50)
    expected = [games.boards(moves - 1)[row] for row, moves in enumerate(games.lengths)]
    for moves in (games.lengths - 1, (games.lengths - 1.0).tolist(), pd.Series(games.lengths) - 1):
        assert np.array_equal(games.boards(moves), expected)


def test_a_short_float_is_refused_if_it_prints_another_number_than_it_holds():
    seed = np.float32(123456789)
    frame = pd.DataFrame({"seed": [seed], "games": 5})
    for call in (
        lambda: ttt.simulate(seed, 5),
        lambda: ttt.simulate(1, seed),
        lambda: ttt.simulate(np.float16(50001), 5),
        lambda: ttt.simulate_many(frame),
        lambda: ttt.simulate_many(frame.astype({"seed": "category"})),
        lambda: ttt.simulate(np.float32(2**24 + 1), 5),
        lambda: ttt.replay(1, seed),
        lambda: ttt.games(1, 1, index=float(2**53 + 1)),
        lambda: ttt.evaluate(["b2"], 5, seed=seed),
        lambda: ttt.evaluate(["b2"], 5, seed=frame.seed),
        lambda: ttt.evaluate([np.float32(445344531)], 5, board="7x6", **FOUR),
    ):
        with pytest.raises(ValueError, match="rounded"):
            call()
    assert ttt.simulate(np.float32(12345), np.float32(1e3)) == ttt.simulate(12345, 1000)


@pytest.mark.parametrize(
    ("one_board", "size"), [(np.zeros((3, 3, 2)), "2x3"), (["X..", "...", "..."], "3x1")]
)
def test_what_may_be_one_board_is_played_as_three_only_if_that_is_stated(one_board, size):
    with pytest.raises(ValueError, match=rf"(?s)two planes.*has the shape \(3, .*3 of size {size}"):
        ttt.evaluate(one_board, 5, k=3)
    assert len(ttt.evaluate(one_board, 5, board=size, k=3)) == 3


def test_calls_share_games_only_if_they_share_a_seed():
    empty = np.zeros((1, 3, 3), np.int8)
    assert sum(ttt.evaluate(empty, 1)[0] for _ in range(1000)).min() > 0
    many = np.zeros((50, 3, 3), np.int8)
    first, second = (ttt.evaluate(many, 1e5, seed=seed).tolist() for seed in (1, 2))
    assert not any(row in first for row in second)
    assert first[0] == counts_of(ttt.simulate(1, 1e5))
    assert first[1] == counts_of(ttt.simulate(1 + 0x5692161D100B05E5, 1e5))  # That is mix(1).
    for seeds in (7 + np.arange(50), range(7, 57), list(7.0 + np.arange(50))):
        assert ttt.evaluate(many, 99, seed=seeds)[49].tolist() == counts_of(ttt.simulate(56, 99))


def test_each_row_is_the_job_that_it_stands_for(boards):
    seeds = [(2**64 - 2 + row) % 2**64 for row in range(len(boards))]
    counts = ttt.evaluate(boards, 50, seed=seeds, **FOUR)
    assert counts.dtype == np.int64
    assert counts.tolist() == [
        counts_of(ttt.simulate(seed, 50, position=board, **FOUR))
        for seed, board in zip(seeds, boards, strict=True)
    ]
    after = ttt.evaluate(["4453"], 50, seed=9, board="7x6", each_move=True, **FOUR)
    assert after.shape == (1, 6, 7, 3)
    assert after[0, 3, 3].tolist() == counts_of(
        ttt.simulate(9, 50, position=44534, board="7x6", **FOUR)
    )
    assert after.sum() == 7 * 50
    assert ttt.evaluate([], 5).shape == ttt.evaluate(boards[:0], 5, **FOUR).shape == (0, 3)


def test_any_numbers_strides_and_texts_will_do(boards):
    expected = ttt.evaluate(boards, 20, seed=1, **FOUR)
    texts = ["/".join("".join(".XO"[sign] for sign in row) for row in board) for board in boards]
    forms = [boards.astype(kind) for kind in (int, "f2", "f4", ">i2", ">f8", np.longdouble, object)]
    forms += [
        -(-boards.astype(float) + 0),
        np.asfortranarray(boards),
        boards[::-1, :, ::-1].copy()[::-1, :, ::-1],
    ]
    forms += [boards.tolist(), list(boards), texts, np.array(texts), pd.Series(texts), iter(texts)]
    for form in forms:
        assert np.array_equal(ttt.evaluate(form, 20, seed=1, **FOUR), expected)
    lone = np.zeros((1, 3, 3), np.uint8)
    lone[0, 1, 1] = 1
    for form in (lone, lone > 0, np.broadcast_to(lone[0], (1, 3, 3))):
        assert np.array_equal(ttt.evaluate(form, 20, seed=1), ttt.evaluate(["b2"], 20, seed=1))
    jobs = pd.DataFrame({"seed": 1, "games": 20, "position": list(boards[:1])})
    assert counts_of(ttt.simulate_many(jobs, **FOUR)[0]) == expected[0].tolist()


@pytest.mark.parametrize("number", [2, 0.5, np.nan, 257, -1])
def test_a_bad_board_is_refused_with_its_row(boards, number):
    spoilt = boards.astype(float)
    spoilt[17, 0, 0] = number
    for form in (spoilt, list(spoilt)):
        with pytest.raises(ValueError, match=r"boards\[17\]"):
            ttt.evaluate(form, 1e15, **FOUR)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ttt.evaluate(np.zeros((3, 3)), 5), "shape"),
        (lambda: ttt.evaluate(np.zeros((1, 3, 3)), 5, board="4x3", k=3), "4x3"),
        (lambda: ttt.evaluate(np.full((1, 3, 3), 255, np.uint8), 5), r"boards\[0\]"),
        (lambda: ttt.evaluate(["b2", "b2 b2"], 5), r"boards\[1\]: move 2"),
        (lambda: ttt.evaluate(["b2", None], 5), r"boards\[1\]"),
        (lambda: ttt.evaluate(["b2", "..../..../...."], 5, k=3), r"boards\[1\]"),
        (lambda: ttt.evaluate("b2", 5), "a list of positions"),
        (lambda: ttt.evaluate(b"4453", 5, board="7x6", **FOUR), "a list of positions"),
        (lambda: ttt.evaluate([b"4453"], 5, board="7x6", **FOUR), "decode"),
        (lambda: ttt.evaluate(["XO /OX /XO "], 5, k=3), "an empty cell as a dot"),
        (lambda: ttt.evaluate(-np.eye(1, 9).reshape(1, 3, 3), 5), "turning the signs"),
        (lambda: ttt.evaluate(["b2"], 5, seed=[1, 2]), "there are 1 boards"),
        (lambda: ttt.evaluate(["b2"], 5, seed=np.array([-1])), "negative"),
        (lambda: ttt.evaluate(["b2"], 5, each_move="no"), "True or False"),
        (lambda: ttt.evaluate(["b2"], 5, progress="no"), "True or False"),
        (lambda: ttt.evaluate(["b2"], 5, gravitty=None), "gravitty"),
        (lambda: ttt.evaluate(MASKED, 5), "masked"),
        (lambda: ttt.evaluate(list(MASKED), 5), "masked"),
        (lambda: ttt.simulate(1, 5, position=MASKED[0]), "masked"),
        (lambda: ttt.simulate(1, 5, position="X...O....", k=3), "set `board` to 9x1"),
        (lambda: ttt.openings(games=None), "^`games` is missing"),
        (lambda: ttt.replay(1, np.arange(2)), "`index` must be a whole number"),
        (lambda: ttt.games(1, 3).boards([1, 2]), "there are 3 games"),
        (lambda: ttt.games(1, 2).boards([1, -1]), "whole numbers from 0"),
        (lambda: ttt.games(1, 2).boards([1, 0.5]), "whole numbers from 0"),
        (lambda: ttt.evaluate(["b2"], 5, position="b2"), "position"),
        (lambda: ttt.evaluate(["b2"], -5), "games"),
        (lambda: ttt.simulate(1, 5, position=[[2, 0]]), "may hold only"),
        (lambda: ttt.simulate(1, 5, position=np.zeros(9)), "shape"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
