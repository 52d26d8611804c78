"""Fails if an include in the engine points up its table of modules, or any goes in a circle."""

import graphlib
import re
import sys
from pathlib import Path

from lint_units import ROOT, includes

# Lowest first, as in docs/architecture.md. Every module may use the public headers.
MODULES = [
    "include",
    "base",
    "random",
    "game",
    "play",
    "analysis",
    "run",
    "format",
    "store",
    "experiment",
]


def height_of(file: Path) -> int:
    return MODULES.index(file.relative_to(ROOT / "engine").parts[0])


def imports(module: Path) -> list[Path]:
    names = re.findall(r"^\s*from \.(\w+) import", module.read_text(), re.MULTILINE)
    return [module.with_name(f"{name}.py") for name in names]


def main() -> None:
    graph = {
        file: includes(file) for top in ("engine", "cli") for file in (ROOT / top).rglob("*.?pp")
    }
    for file, included in graph.items():
        for header in included if file.is_relative_to(ROOT / "engine") else []:
            if height_of(header) > height_of(file):
                sys.exit(f"{file} includes {header}, which is in a higher module")
    graph |= {module: imports(module) for module in (ROOT / "python/ttt_par").glob("*.py")}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        sys.exit(f"these go in a circle: {' '.join(map(str, error.args[1]))}")


if __name__ == "__main__":
    main()
