"""Turns the boards that `evaluate` is given into one array, whose first axis counts them."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import board_of, numbers_in
from ._text import cells_of, text_of
from ._variant import columns_of


def boards_in(source: Any, keywords: Mapping[str, object]) -> tuple[NDArray[Any], dict[str, str]]:
    """The array, which is not copied if it need not be, and the rules by which to read it."""
    rules = columns_of(keywords)
    if isinstance(source, str | bytes | bytearray) or not isinstance(source, Iterable):
        raise ValueError(f"`boards` must be an array or a list of positions, not {source!r}")
    if len(getattr(source, "shape", ())) > 1:
        boards = numbers_in(source, "`boards`")
    else:
        items = list(cells_of(source))
        are_written = not items or any(map(_is_written, items))
        boards = _read(items, rules) if are_written else _stacked(items)
        if are_written and boards.ndim > 3:  # Written layers are never planes of marks.
            rules.setdefault("board", board_of(boards.shape[1:]))
    return (boards if boards.itemsize <= 8 else boards.astype(np.float64)), rules


def _is_written(item: object) -> bool:
    return isinstance(item, str | bytes | numbers.Real)


def _read(items: Sequence[object], rules: dict[str, str]) -> NDArray[np.int8]:
    def text_in(row: int, item: object) -> str:
        with _naming(row):
            return text_of("position", item, rules.get("board")) or str(item)

    texts = [item if type(item) is str else text_in(row, item) for row, item in enumerate(items)]
    signs, shape = _core.read_positions(rules, texts)
    return np.asarray(signs).reshape(len(texts), *shape)


def _stacked(items: Sequence[object]) -> NDArray[Any]:
    boards: list[NDArray[Any]] = []
    for row, item in enumerate(items):
        with _naming(row):
            board = numbers_in(item, "it")
            if boards and board.shape != boards[0].shape:
                raise ValueError(f"its shape is {board.shape}, but the first has {boards[0].shape}")
        boards.append(board)
    return np.array(boards)


@contextmanager
def _naming(row: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"boards[{row}]: {error}") from None
