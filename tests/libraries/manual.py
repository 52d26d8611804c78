"""The code that docs/judging.md shows for other libraries."""

import re
from pathlib import Path

import numpy as np

PAGE = (Path(__file__).parents[2] / "docs/judging.md").read_text()


def converted(source, **names):
    """A board, by the table's line for that source."""
    (line,) = re.findall(rf"^\| {source}[^|]*\| `(.*)` \|$", PAGE, re.MULTILINE)
    return eval(line, {"np": np} | names)


def evaluator():
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {}
    exec(code, names)
    return names["Rollouts"]()
