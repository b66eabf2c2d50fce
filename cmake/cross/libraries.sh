# shellcheck shell=bash
# shellcheck disable=SC2154,SC2164 # The reader sets these variables, and stops at any failure.
# Cross-builds libraries from Debian's source packages into ~/.cache/diorama/$system/prefix. A
# library is built again only when its recipe, its version or the compiler changes. The script that
# reads this file sets $project, $system, the programs $cc and $ar, and the array $flags.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/$system
prefix=$cache/prefix
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# shellcheck source=cmake/cross/sources.sh
source "$project/cmake/cross/sources.sh"
# shellcheck source=cmake/cross/recipes.sh
source "$project/cmake/cross/recipes.sh"

# ---- What a recipe calls. It runs in the folder of its source.

# usage: compile NAME [FLAG | FILE]...
# Compiles the files into libNAME.a.
compile() {
    local name=$1 argument options=() files=()
    for argument in "${@:2}"; do
        if [[ $argument == -* ]]; then options+=("$argument"); else files+=("$argument"); fi
    done
    printf '%s\n' "${files[@]}" | xargs -P "$jobs" -I {} \
        ccache "$cc" "${flags[@]}" "${options[@]}" -isystem "$prefix/include" -c {} -o {}.obj
    rm -f "$prefix/lib/lib$name.a"
    "$ar" qcs "$prefix/lib/lib$name.a" "${files[@]/%/.obj}"
}

# usage: unite NAME FILE...
# Prints the name of one file that includes them all, so that their headers are parsed once.
unite() {
    printf '#include "%s"\n' "${@:2}" >"united_$1.cpp"
    echo "united_$1.cpp"
}

# usage: cmake_build FOLDER [OPTION...]
# Builds in ./out with the library's own CMake files.
cmake_build() {
    cmake -S "$1" -B out -G Ninja --toolchain "$project/cmake/$system/toolchain.cmake" -Wno-dev \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_{C,CXX}_FLAGS="${flags[*]}" -DCMAKE_{C,CXX}_FLAGS_RELEASE= -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build out --parallel "$jobs" --target "${only:-install}"
}

# usage: headers FOLDER FILE...
headers() {
    install -D -m 644 -t "$prefix/include/$1" "${@:2}"
}

# usage: describe NAME LIBRARIES [FLAGS]
# Tells pkg-config all that a static link needs.
describe() {
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
Name: $1
Description: $1
Version: $(sed -E 's/^[0-9]+://; s/[^0-9.].*//' <<<"$version")
Libs: -L$prefix/lib $2
Cflags: ${3:-}
END
}

# ---- Keeping the cache up to date.

# Keeps what scripts/package says of a library: its version, and the files that hold its licence.
keep_notices() {
    local notices=$prefix/share/notices/$1
    rm -rf "$notices"
    mkdir -p "$notices"
    echo "$version" >"$notices/version"
    cp "${@:2}" "$notices"
}

copy_headers() {
    local version
    version=$(dpkg-query -W -f '${Version}' "$1")
    dpkg-query -L "$1" | sed -nE 's,^/usr/((include|(lib|share)/cmake)/.+),\1,p' |
        tar -c -C /usr --no-recursion -T - | tar -x -C "$prefix"
    keep_notices "$1" "/usr/share/doc/$1/copyright"
}

build_from_source() {
    local version
    fetch_source "$1" "${other_suite[$1]:-}"
    cd source
    ("recipe_${1//-/_}")
    shopt -s nullglob
    keep_notices "$1" debian/copyrigh[t] COPYING* LICEN[CS]E*
    rm -rf "${cache:?}/sources/$1"
    mv ../download "$cache/sources/$1"
}

# usage: update PACKAGE STATE COMMAND
# Runs COMMAND PACKAGE in an empty folder, unless it last did so in the same STATE.
update() {
    local stamp=$prefix/share/stamps/$1 work=$cache/work/$1 status
    [[ ! -f $stamp || $(<"$stamp") != "$2" ]] || return 0
    echo "Building $1 for $system" >&2
    rm -rf "$stamp" "$work"
    mkdir -p "$work"
    set +e
    (set -e && cd "$work" && "$3" "$1") >"$work.log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 30 "$work.log" >&2
        echo "$1 could not be built. The whole log is $work.log." >&2
        exit 1
    fi
    rm -rf "$work"
    echo "$2" >"$stamp"
}

# usage: update_libraries COMPILER PACKAGE...
# Brings all of $header_packages and these source packages up to date. COMPILER names its version.
update_libraries() {
    local compiler=$1 package recipe
    mkdir -p "$cache/sources"
    exec 9>"$cache/lock"
    flock 9
    list_sources

    # Another compiler comes with another Debian, whose libraries install other files.
    grep -qsF "$compiler" "$prefix/share/compiler" || rm -rf "$prefix"
    mkdir -p "$prefix"/{include,lib/pkgconfig,share/stamps}
    echo "$compiler" >"$prefix/share/compiler"

    for package in "${header_packages[@]}"; do
        update "$package" "$(dpkg-query -W "$package")" copy_headers
    done
    for package in "${@:2}"; do
        if ! recipe=$(declare -f "recipe_${package//-/_}"); then
            echo "There is no recipe for $package in cmake/$system/recipes.sh." >&2
            exit 2
        fi
        update "$package" "$compiler ${flags[*]} $(versions_of "$package" | sed -n '1s/ .*//p') $recipe" build_from_source
    done
}
