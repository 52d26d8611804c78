import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """Runs ttt-par, which must be on the path, and returns what it prints."""
    return lambda *words: subprocess.check_output(["ttt-par", *map(str, words)], text=True)
