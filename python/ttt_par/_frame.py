"""A study as one table."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any

from ._arguments import engine_for
from ._result import Result, list_of_results


def to_frame(results: Iterable[Result]) -> Any:
    """A pandas DataFrame with a row for each result, as `--stats --format csv` prints them.

    It has X's `lead` with `lead_low` and `lead_high`, and the same for the outcomes and the mean
    length. If any result is a shard's or unfinished, `first_game` and `job_games` follow.
    """
    try:
        import pandas
    except ImportError:
        raise ImportError("`to_frame` needs pandas, which is not installed") from None

    listed = list_of_results(results)
    table = engine_for(None).statistics([result._played for result in listed])
    # A list of one cell, or of one length, would pass for a number.
    texts = ["lengths", "lines"] if any(result.lines for result in listed) else ["lengths"]
    types = dict.fromkeys(texts, str)
    return pandas.read_csv(
        io.BytesIO(table), dtype=types, float_precision="round_trip", low_memory=False
    )
