"""usage: try_wheel.py DEMO_FOLDER OUT.png

Has an installed wheel do its main jobs, and fails if it takes a library from the system that it
should carry. It needs only the standard library.
"""

import importlib.metadata
import re
import sys
import tempfile
from pathlib import Path

TRIANGLE = """; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::Slab", "Mesh" {
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
"""


def mapped_libraries():
    return set(re.findall(r" (/.*\.so[.\d]*)$", Path("/proc/self/maps").read_text(), re.M))


def main(demo, output, scratch):
    # Python's own modules bring libraries too.
    import ctypes, difflib, json, unicodedata  # noqa: E401, F401

    before = mapped_libraries()
    import diorama

    package = Path(diorama.__file__).resolve().parent
    assert package.is_relative_to(Path(sys.prefix).resolve()), package
    assert diorama.__version__ == importlib.metadata.version("diorama")
    assert (package / "py.typed").exists()

    walker = demo / "walker.mdl"
    assert diorama.info(walker)["counts"]["bones"] > 0
    assert diorama.check(walker)["findings"] == []
    diorama.convert(walker, scratch / "walker.mdx")
    assert (scratch / "walker.mdx").read_bytes().startswith(b"MDLX")
    diorama.render(demo / "mine.mdl", scratch / "mine.wav", sequence="death spell")
    assert any((scratch / "mine.wav").read_bytes()[100:])
    (scratch / "slab.fbx").write_text(TRIANGLE)
    assert diorama.info(scratch / "slab.fbx")["counts"]["triangles"] == 1

    added = {Path(file) for file in mapped_libraries() - before}
    foreign = {file.name.split(".so")[0] for file in added if not file.is_relative_to(package)}
    assert foreign <= {"libstdc++", "libgcc_s", "libz", "libm", "libdl"}, foreign
    assert len(added) > 20

    diorama.render(walker, output, background="transparent")
    assert memoryview(diorama.render_image(walker, size=(48, 32))).shape == (32, 48, 4)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), sys.argv[2], Path(folder))
