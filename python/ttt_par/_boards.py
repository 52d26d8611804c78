"""Boards as arrays: 1 for X, -1 for O and 0 for an empty cell, with row 0 at the top."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import text_of, whole

_SIGNS = bytes.maketrans(b"XO.", b"\x01\xff\x00")


def board_of(job: _core.Job) -> NDArray[np.int8]:
    """The job's start position."""
    game = job.attributes()
    width, height = map(int, game["board"].split("x"))
    signs = game["position"].encode().translate(_SIGNS, b"/") or bytes(width * height)
    return np.frombuffer(signs, np.int8).reshape(height, width)


def rows_of(position: object) -> str:
    """One board, as a job file has it."""
    board = _numbers_in(position, "`position`")
    if board.ndim != 2 or board.size == 0:
        raise ValueError(f"`position` must have rows and columns, not the shape {board.shape}")
    symbols = {1: "X", -1: "O", 0: "."}
    try:
        return "/".join("".join(symbols[sign] for sign in row) for row in board.tolist())
    except KeyError:
        raise ValueError("`position` may hold only 1 for X, -1 for O and 0") from None


def boards_in(source: Any, game: dict[str, str]) -> NDArray[Any]:
    """An array of numbers that the library can read, which is not copied if it need not be."""
    if isinstance(source, str | bytes | bytearray) or not isinstance(source, Iterable):
        raise ValueError(f"`boards` must be an array or a list of positions, not {source!r}")
    if len(getattr(source, "shape", ())) > 1:
        boards = _numbers_in(source, "`boards`")
    elif not (items := list(source)):
        width, height = map(int, size_in(game.get("board", "3x3")).split("x"))
        boards = np.zeros((0, height, width), np.int8)
    else:
        boards = _written(items, game) if any(map(_is_written, items)) else _stacked(items)
    if boards.ndim != 3:
        raise ValueError(
            f"`boards` must have the shape (boards, rows, columns), not {boards.shape}"
        )
    return boards if boards.itemsize <= 8 else boards.astype(np.float64)


def moves_for(games: int, moves: Any) -> NDArray[Any]:
    """A number of moves for each game."""
    if np.isscalar(moves):
        return np.full(games, whole("moves", moves, 0, 10**18))
    counts = _numbers_in(moves, "`moves`")
    if counts.shape not in ((), (games,)):
        raise ValueError(f"`moves` has the shape {counts.shape}, but there are {games} games")
    if not (np.isfinite(counts) & (counts >= 0) & (counts == np.floor(counts))).all():
        raise ValueError("`moves` may hold only whole numbers from 0")
    return counts


def size_in(board: str) -> str:
    return _core.Job({"seed": "0", "games": "0", "board": board, "in_a_row": "1"}).attributes()[
        "board"
    ]


def _is_written(item: object) -> bool:
    return isinstance(item, str | bytes | numbers.Real)


def _written(items: Sequence[object], game: dict[str, str]) -> NDArray[np.int8]:
    def text_in(row: int, item: object) -> str:
        with _naming(row):
            return text_of("position", item) or str(item)

    texts = [item if type(item) is str else text_in(row, item) for row, item in enumerate(items)]
    signs, rows, columns = _core.boards_written(game, texts)
    return np.asarray(signs).reshape(len(texts), rows, columns)


def _stacked(items: Sequence[object]) -> NDArray[Any]:
    boards: list[NDArray[Any]] = []
    for row, item in enumerate(items):
        with _naming(row):
            boards.append(_numbers_in(item, "it"))
            if boards[-1].shape != boards[0].shape:
                raise ValueError(
                    f"its shape is {boards[-1].shape}, but the first has {boards[0].shape}"
                )
    return np.array(boards)


@contextmanager
def _naming(row: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"boards[{row}]: {error}") from None


def _numbers_in(source: object, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(source)
        return array if array.dtype.kind in "biuf" else array.astype(np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be an array of numbers, with rows of one length") from None
