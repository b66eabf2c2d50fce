"""usage: make_wheel.py BUILD_FOLDER

Makes the wheel in BUILD_FOLDER/packages. Prints NAME=VERSION for each of Debian's source packages
that must be offered wherever the wheel is.

The wheel carries every library that Diorama needs and that PEP 600 does not let it assume. As
auditwheel does, it gives each a name with a hash in it, so that the loader never takes one for
another copy in the same process.
"""

import hashlib
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

BINDINGS = Path(__file__).resolve().parent.parent
PROJECT = BINDINGS.parent.parent

# Every manylinux system has these. The OpenGL driver shares libstdc++, and may need a newer one.
BASE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|dl|gcc_s|m|pthread|rt|stdc\+\+|z))\.so\.\d+")

# Source packages whose libraries ask only for their notices. Of any other, such as those under the
# LGPL, the source goes beside the wheel.
PERMISSIVE = """
    assimp bzip2 draco embree fast-float flac fmtlib glm highway icu libarchive libdeflate libepoxy
    libjpeg-turbo libmd libogg libspng libstb libtomcrypt libtommath libvorbis libwebp libxml2
    libzip libzstd lz4 meshoptimizer minizip nlohmann-json3 onetbb openssl opus pugixml stormlib
    tinygltf tinyobjloader xxhash xz-utils zlib
""".split()

# What is compiled into the library from headers.
HEADER_PACKAGES = ["libfast-float-dev", "libglm-dev", "libtinygltf-dev", "nlohmann-json3-dev"]


def run(*words: str | Path) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass(frozen=True, order=True)
class Package:
    source: str
    version: str
    name: str


def packages_named(names: Iterable[str]) -> set[Package]:
    fields = "${source:Package} ${source:Version} ${Package}\n"
    listing = run("dpkg-query", "--show", "--showformat", fields, *names)
    return {Package(*line.split()) for line in listing.splitlines()}


def packages_holding(files: Iterable[Path]) -> set[Package]:
    # dpkg may know a file of /usr/lib as one of /lib.
    patterns = ["*" + str(file).removeprefix("/usr") for file in files]
    listing = run("dpkg-query", "--search", *patterns)
    return packages_named(line.split(": ")[0] for line in listing.splitlines())


def libraries_of(program: Path) -> dict[str, Path]:
    """By soname, all that it loads beyond the base system."""
    found = {}
    for soname, place in re.findall(
        r"^\t(\S+) => (.*?)(?: \(0x\w+\))?$", run("ldd", program), re.M
    ):
        if not BASE_SYSTEM.fullmatch(soname):
            found[soname] = Path(place).resolve(strict=True)
    return found


def carried_name(soname: str, file: Path) -> str:
    # Salted, since auditwheel gives a hash of the same bytes to a copy with other needs.
    digest = hashlib.sha256(b"diorama" + file.read_bytes()).hexdigest()[:8]
    return soname.replace(".so", f"-{digest}.so", 1)


def redirect(library: Path, names: dict[str, str], folder: str = "$ORIGIN") -> None:
    """Has it load the carried libraries, which are in `folder`."""
    needed = [name for name in run("patchelf", "--print-needed", library).split() if name in names]
    # One change a call: patchelf 0.14 spoils a file when it makes several.
    for name in needed:
        run("patchelf", "--replace-needed", name, names[name], library)
    if needed:
        run("patchelf", "--force-rpath", "--set-rpath", folder, library)


def add_libraries(build: Path, folder: Path) -> set[Package]:
    """Returns the packages that they come from."""
    own = build / "lib/libdiorama.so.0"
    reader = build / "src/model/import/fbx/reader/diorama-fbx"
    linked, of_reader = libraries_of(own), libraries_of(reader)
    # The FBX reader lies within the library, and runs as a process of its own. It seeks what it
    # needs in this folder, by the usual names.
    reader_folder = folder / "diorama-fbx.libs"
    reader_folder.mkdir(parents=True)
    direct = {
        name for name in run("patchelf", "--print-needed", reader).split() if name in of_reader
    }
    indirect = {name: file for name, file in of_reader.items() if name not in direct}

    names = {name: carried_name(name, file) for name, file in (linked | indirect).items()}
    for name, file in (linked | indirect).items():
        copy = shutil.copyfile(file, folder / names[name])
        run("patchelf", "--set-soname", names[name], copy)
        redirect(copy, names)
    for name in direct:
        redirect(shutil.copyfile(of_reader[name], reader_folder / name), names, "$ORIGIN/..")

    run("strip", "-o", folder / own.name, own)
    # Another library in the process may link the system's Diorama.
    run("patchelf", "--set-soname", carried_name(own.name, own), folder / own.name)
    redirect(folder / own.name, names)
    return packages_holding((linked | of_reader).values())


def add_licences(packages: set[Package], folder: Path) -> None:
    folder.mkdir(parents=True)
    for name in ("LICENSE", "NOTICE"):
        shutil.copyfile(PROJECT / name, folder / name)
    table = ""
    for package in sorted(packages):
        notice = Path("/usr/share/doc", package.name, "copyright").read_bytes()
        (folder / f"{package.name}.txt").write_bytes(notice)
        # Debian's notices leave out the text of the licences that every Debian system has.
        for common in Path("/usr/share/common-licenses").iterdir():
            if bytes(common) in notice:
                shutil.copyfile(common, folder / f"{common.name}.txt")
        mark = " " if package.source in PERMISSIVE else "*"
        table += f"{mark} {package.name:28} {package.source} {package.version}\n"
    (folder / "README.txt").write_text((BINDINGS / "tools/licences.txt").read_text() + table)


def add_metadata(version: str, folder: Path) -> None:
    # It needs what this system has, and so what any with this glibc or a later one has.
    glibc = platform.libc_ver()[1].replace(".", "_")
    (folder / "WHEEL").write_text(
        "Wheel-Version: 1.0\nGenerator: diorama\nRoot-Is-Purelib: false\n"
        f"Tag: py3-none-manylinux_{glibc}_{platform.machine()}\n"
    )
    (folder / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: diorama\nVersion: {version}\n"
        "Summary: Plays, renders, checks and converts classic game assets without the game\n"
        "License: BSD-3-Clause, with libraries under the licences in licenses/README.txt\n"
        "Classifier: Typing :: Typed\nRequires-Python: >=3.11\n"
        "Description-Content-Type: text/markdown\n\n"
        + (PROJECT / "docs/python.md").read_text(encoding="utf-8"),
        encoding="utf-8",
    )


def main(build: Path) -> None:
    cache = (build / "CMakeCache.txt").read_text(encoding="utf-8")
    [version] = re.findall(r"^CMAKE_PROJECT_VERSION:STATIC=(.*)$", cache, re.M)
    output = build / "packages"
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=build) as temporary:
        root = Path(temporary)
        information = root / f"diorama-{version}.dist-info"
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(BINDINGS / "diorama", root / "diorama", ignore=ignored)
        packages = add_libraries(build, root / "diorama/libs")
        packages |= packages_named(HEADER_PACKAGES)
        add_licences(packages, information / "licenses")
        add_metadata(version, information)
        run(sys.executable, "-m", "wheel", "pack", "--dest-dir", output, root)
    owed = {f"{one.source}={one.version}" for one in packages if one.source not in PERMISSIVE}
    print(*sorted(owed), sep="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
