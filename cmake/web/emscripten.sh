# shellcheck shell=bash
# Puts Emscripten on the PATH of the script that reads this file, and first installs it from
# conda-forge if it is not in the cache. That PATH also leads to its own Clang, Node and Python.

emscripten_version=4.0.9
# The package asks for an older Binaryen, which cannot optimise what this Emscripten makes.
binaryen_version=121
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/web

# usage: install_tool PACKAGE VERSION
install_tool() {
    [[ -z $(compgen -G "$toolchain/$1/conda-meta/$1-$2-*.json") ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "The build for the web takes Emscripten from conda-forge. Install micromamba, and run this again." >&2
        return 1
    fi
    echo "Installing $1 $2" >&2
    micromamba create --yes --quiet --prefix "$toolchain/$1" --override-channels --channel conda-forge "$1=$2" >&2
}

install_tool emscripten "$emscripten_version"
install_tool binaryen "$binaryen_version"
export PATH=$toolchain/emscripten/bin:$PATH EM_BINARYEN_ROOT=$toolchain/binaryen
