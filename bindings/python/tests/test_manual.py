"""The manual's Python runs as it is written."""

import re
import shutil

import pytest
from egl import current_context
from support import PROJECT, contents_of, write_zip

import diorama


@pytest.mark.filterwarnings("ignore::diorama.InputWarning")
def test_the_manuals_examples_run(demo, walker, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(demo, "Warcraft III")
    (tmp_path / "Imp.mdl").write_text(walker.read_text().replace('"Death"', '"Attack"'))
    diorama.convert("Imp.mdl", "Imp.mdx")
    write_zip(tmp_path / "Map.w3x", {"Units/Imp.mdx": (tmp_path / "Imp.mdx").read_bytes()})
    pages = (PROJECT / "README.md").read_text() + (PROJECT / "docs/python.md").read_text()
    names = {}
    with current_context(8, 8):
        for example in re.findall(r"```python\n(.*?)```", pages, re.S):
            exec(example, names)
    assert {"imp.png", "imp.webp", "Imp.glb", "preview-0.png"} <= contents_of(tmp_path).keys()
    assert "no-such-sequence" in capsys.readouterr().out
