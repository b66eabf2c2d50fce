"""The tests need the command on the PATH, and the library where the loader finds it."""

import os
import shutil

import pytest
from support import run_command

os.environ.pop("DIORAMA_DATA", None)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert run_command("demo", "-o", folder, "--sources-only").returncode == 0
    return folder


@pytest.fixture
def walker(demo):
    return demo / "walker.mdl"


@pytest.fixture
def lone_walker(walker, tmp_path):
    """Without its textures."""
    (tmp_path / "lone").mkdir()
    return shutil.copyfile(walker, tmp_path / "lone/walker.mdl")
