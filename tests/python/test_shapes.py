"""Other turns, and boards of other shapes."""

import numpy as np
import pandas as pd
import pytest

import ttt_par as ttt

FANO = [[0, 1, 2], [0, 3, 4], [0, 5, 6], [1, 3, 5], [1, 4, 6], [2, 3, 6], [2, 4, 5]]
VARIANTS = [
    {"board": "5x4x3", "k": 4, "turns": "XOOX"},
    {"board": "4x4x4", "k": 4, "gravity": True, "x_player": "block"},
    {"board": "3x2x2x3", "k": 3, "misere": True},
    {"board": "6x5", "k": 4, "wrap": True, "turns": "O:XXO", "o_player": "win"},
    {"board": "7x1", "lines": FANO},
]


def counts_of(result):
    return [result.x_wins, result.o_wins, result.draws]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_boards_of_games_are_judged_as_their_positions(variant):
    games = ttt.games(1, 40, **variant)
    assert games.boards(0).shape[1:] == tuple(map(int, variant["board"].split("x")))[::-1]
    ends = ttt.evaluate(games.boards(games.lengths), 1, **variant)
    assert (ends[:, 0] - ends[:, 1]).tolist() == games.winner.tolist()

    boards = games.boards(games.lengths // 2)
    seeds = np.arange(40)
    expected = [counts_of(ttt.simulate(i, 30, position=boards[i], **variant)) for i in seeds]
    for form in (boards, np.asfortranarray(boards, float), boards.reshape(40, -1), list(boards)):
        assert ttt.evaluate(form, 30, seed=seeds, **variant).tolist() == expected
    rows = [{"seed": i, "games": 30, "position": boards[i], **variant} for i in seeds]
    assert list(map(counts_of, ttt.simulate_many(rows))) == expected


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_move_gives_the_counts_of_the_openings(variant):
    board = ttt.games(2, 1, **variant).boards(2)
    after = ttt.evaluate(board, 20, seed=5, each_move=True, **variant)
    assert after.shape == (*board.shape, 3)
    start = ttt.simulate(1, 0, position=board[0], **variant).position
    mover = ttt.games(1, 0, position=start, **variant).movers[0]
    moves = ttt.openings(position=start, games=1, **variant)
    assert sorted(move.cell for move in moves) == np.flatnonzero(after.sum(axis=-1)).tolist()
    for move in moves:
        marks = board.flatten()
        marks[move.cell] = mover
        expected = counts_of(ttt.simulate(5, 20, position=marks, **variant))
        assert after.reshape(-1, 3)[move.cell].tolist() == expected


def test_an_array_gives_its_own_sides_unless_it_may_be_planes():
    assert ttt.evaluate(np.zeros((2, 3, 4, 5)), 9, k=4, seed=1)[0].tolist() == counts_of(
        ttt.simulate(1, 9, board="5x4x3", k=4)
    )
    assert ttt.simulate(1, 0, position=np.zeros((3, 4, 5)), k=4).board == "5x4x3"
    assert ttt.evaluate(["X./..//../.O"], 5, k=2, each_move=True).shape == (1, 2, 2, 2, 3)
    for shape in ((9, 2, 3, 3), (9, 3, 3, 2)):
        with pytest.raises(ValueError, match="two planes"):
            ttt.evaluate(np.zeros(shape), 9, k=3)
    with pytest.raises(ValueError, match="set `board` to 3x3x3x3"):
        ttt.simulate(1, 9, position=np.zeros((3, 3, 3, 3)), k=3)
    with pytest.raises(ValueError, match="it is 3x4x5, but `board` is 5x4x3"):
        ttt.evaluate(np.zeros((2, 5, 4, 3)), 9, board="5x4x3", k=3)


def test_lines_may_be_lists_and_come_back_as_text():
    result = ttt.simulate(1, 100, board="7x1", lines=np.array(FANO)[::-1])
    assert (result.in_a_row, result.lines) == (None, "0 1 2/0 3 4/0 5 6/1 3 5/1 4 6/2 3 6/2 4 5")
    assert ttt.simulate_many(pd.DataFrame([result])) == [result]
    assert ttt.evaluate(["b2"], 5, lines=iter([[4]])).tolist() == [[5, 0, 0]]
    for lines, cause in (
        ([], "no set"),
        ("", "no set"),
        ([0, 1, 2], "list of lists"),
        ([[0, -1]], "from 0"),
    ):
        with pytest.raises(ValueError, match=cause):
            ttt.simulate(1, 1, lines=lines)
