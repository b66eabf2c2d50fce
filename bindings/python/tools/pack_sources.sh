#!/usr/bin/env bash
# usage: pack_sources.sh OUT.tar NAME=VERSION...
# Packs these source packages of Debian, from the mirror that this machine's apt uses. Each is
# fetched once, and kept in ~/.cache/diorama/wheel.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/wheel
# shellcheck source=cmake/cross/sources.sh
source "$(dirname "$0")/../../../cmake/cross/sources.sh"

# usage: fetch NAME VERSION
fetch() {
    local suite address file hash
    list_sources
    suite=$(versions_of "$1" | awk -v version="$2" '$1 == version { print $2; exit }')
    if [[ -z $suite ]]; then
        echo "The mirror has no source of $1 $2. Run apt-get upgrade, and try again." >&2
        exit 1
    fi
    rm -rf "$cache/unfinished"
    mkdir "$cache/unfinished"
    # One by one, since some mirrors lack upstream's signatures, which are no part of the source.
    apt_in "$suite" apt-get source --only-source --print-uris "$1=$2" | grep -v "\.asc'" |
        while read -r address file _ hash; do
            /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" \
                download-file "${address//\'/}" "$cache/unfinished/$file" "$hash"
        done
    mv "$cache/unfinished" "$cache/sources/$1=$2"
}

mkdir -p "$cache/sources"
exec 9>"$cache/lock"
flock 9
for package in "${@:2}"; do
    [[ -d $cache/sources/$package ]] || fetch "${package%%=*}" "${package#*=}"
done
tar -cf "$1" -C "$cache/sources" --owner 0 --group 0 --sort name --transform 's,=[^/]*,,' "${@:2}"
