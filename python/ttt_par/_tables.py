"""Reads the jobs of a file, a DataFrame or some dicts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _core
from ._text import cells_of, is_given, text_of
from ._variant import KEYWORDS

_Table = tuple[list[object], Iterable[Iterable[object]]]  # The columns' names, and the rows.


def jobs_in(source: Any, for_all: dict[str, str]) -> _core.Jobs:
    if isinstance(source, str | os.PathLike):
        return _core.read_jobs(os.fsencode(source), for_all)
    is_frame = hasattr(source, "columns")
    keys, rows = _table_of_frame(source) if is_frame else _table_of_dicts(source)
    names = [str(key) for key in keys]
    texts = _texts_in(rows, names, for_all.get("board"))
    # A frame often has other columns, but a dict's unknown key is a misspelt one.
    return _core.parse_jobs(names, texts, for_all, may_ignore_columns=is_frame)


def _texts_in(
    rows: Iterable[Iterable[object]], names: list[str], board_for_all: str | None
) -> Iterator[list[str]]:
    for row in rows:
        if "position" not in names:
            yield list(map(text_of, names, row))
            continue
        cells = list(zip(names, row, strict=True))
        board = text_of("board", dict(cells).get("board")) or board_for_all
        yield [text_of(name, cell, board) for name, cell in cells]


def _table_of_frame(frame: Any) -> _Table:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels:
        frame = frame.reset_index(levels)
    columns = [cells_of(column) for _, column in frame.items()]
    return list(frame.columns), zip(*columns, strict=True)


def _table_of_dicts(source: object) -> _Table:
    if not isinstance(source, Iterable):
        raise ValueError(f"`jobs` must be dicts, a DataFrame or a path, not {source!r}")
    rows = list(source)
    keys: dict[object, None] = {}  # A set that keeps its order.
    for number, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise ValueError(f"jobs[{number}] must be a dict with a seed and games, not {row!r}")
        for key, value in row.items():
            # A keyword that is never given would only stand in the way of its other name.
            if key not in keys and (key not in KEYWORDS or is_given(value)):
                keys[key] = None
    return list(keys), ([row.get(key) for key in keys] for row in rows)
