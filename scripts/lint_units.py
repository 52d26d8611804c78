"""Joins the C++ files to be linted into few units, so that clang-tidy reads each header seldom.

Usage: lint_units.py BUILD_FOLDER FILE...

The units follow the build's own groups of sources, less the files that are not asked for. A header
is checked through one source that includes it. This writes the units and their compile commands
into BUILD_FOLDER/units, and prints their names, the slowest first.
"""

import json
import re
import shutil
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FOLDERS = [ROOT / name for name in ("engine", "engine/include", "cli", "tests")]


@cache
def includes(file: Path) -> list[Path]:
    """The project's files that this one includes itself."""
    found = []
    for name in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE):
        places = (folder / name for folder in (file.parent, *INCLUDE_FOLDERS))
        found += [place.resolve() for place in places if place.exists()][:1]
    return found


@cache
def reach(file: Path) -> set[Path]:
    """The file, and all of the project's that it includes in any number of steps."""
    return {file}.union(*map(reach, includes(file)))


def place_for(source: Path, folder: Path) -> Path:
    """A folder in which clang-tidy finds the same settings as it would for the source."""
    top = source.relative_to(ROOT).parts[0]
    (folder / top).mkdir(parents=True, exist_ok=True)
    for settings in (ROOT / top).glob(".clang-tidy"):
        shutil.copy(settings, folder / top)
    return folder / top


def main(build: Path, asked: set[Path]) -> None:
    commands = json.loads((build / "compile_commands.json").read_text())
    files = [Path(command["file"]).resolve() for command in commands]
    groups = [includes(file) if file.parent.name == "Unity" else [file] for file in files]
    sources = [source for group in groups for source in group if not source.is_relative_to(build)]
    wanted = asked.intersection(sources)
    for file in sorted(asked - wanted):
        users = [source for source in sources if file in reach(source)]
        if not users and file.suffix == ".cpp":
            sys.exit(f"{file} is in no target of the build")
        if wanted.isdisjoint(users):
            wanted.update(users[:1])

    folder = build / "units"
    folder.mkdir(exist_ok=True)
    units = []
    for number, (command, group) in enumerate(zip(commands, groups, strict=True)):
        members = [source for source in group if source in wanted]
        if not members:
            continue
        wanted.difference_update(members)
        # The static analyzer looks into included sources only under a name like this.
        unit = place_for(members[0], folder) / f"UnifiedSource{number}.cpp"
        unit.write_text("".join(f'#include "{source}"  // NOLINT\n' for source in members))
        line = command["command"].replace(command["file"], str(unit))
        size = sum(file.stat().st_size for file in set().union(*map(reach, members)))
        units.append((size, command | {"command": line, "file": str(unit)}))
    ordered = [command for _, command in sorted(units, key=lambda unit: -unit[0])]
    (folder / "compile_commands.json").write_text(json.dumps(ordered))
    print(*(command["file"] + "\0" for command in ordered), sep="", end="")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), {Path(name).resolve() for name in sys.argv[2:]})
