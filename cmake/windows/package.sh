#!/usr/bin/env bash
# Packs the programs in build/windows into a zip with all that belongs to them, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/../.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/diorama/windows
# shellcheck source=cmake/windows/recipes.sh
source cmake/windows/recipes.sh
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/windows/CMakeCache.txt)
packages=$PWD/build/windows/packages
name=diorama-$version-windows-x64
folder=$packages/$name

# What every Windows 10 has. Windows' own opengl32.dll loads the graphics driver.
system_dlls=(advapi32 bcrypt comctl32 comdlg32 crypt32 dwmapi dwrite gdi32 imm32 kernel32 msvcrt ntdll ole32
    oleaut32 opengl32 psapi setupapi shcore shell32 shlwapi user32 version wininet winmm ws2_32)

# Joins text files, with the line ends of Windows.
as_text() {
    sed 's/\r\?$/\r/' "$@"
}

add_program() {
    local imports foreign
    x86_64-w64-mingw32-strip -o "$folder/$1" "build/windows/bin/$1"
    imports=$(x86_64-w64-mingw32-objdump -p "$folder/$1" | sed -n 's/^\tDLL Name: //p')
    if foreign=$(grep -vixF -f <(printf '%s.dll\n' "${system_dlls[@]}") <<<"$imports"); then
        echo "$1 imports what is no part of Windows: ${foreign//$'\n'/ }" >&2
        exit 1
    fi
}

# usage: add_licence NAME VERSION FILE...
add_licence() {
    as_text "${@:3}" >"$folder/licences/$1.txt"
    printf '  %-22s %s\n' "$1" "$2" | as_text >>"$folder/licences/README.txt"
}

add_licences() {
    local package notices common
    as_text LICENSE <(echo) NOTICE >"$folder/licences/Diorama.txt"
    as_text cmake/windows/licences.txt >"$folder/licences/README.txt"
    for package in $(printf '%s\n' "${header_packages[@]}" "${program_packages[@]}" | sort); do
        notices=$cache/prefix/share/notices/$package
        add_licence "$package" "$(<"$notices/version")" "$notices"/[!v]*
    done
    # MinGW's C runtime and winpthreads, then libgcc and libstdc++.
    for package in mingw-w64-common gcc-mingw-w64-base; do
        add_licence "$package" "$(dpkg-query -W -f '${Version}' "$package")" "/usr/share/doc/$package/copyright"
    done
    # Debian's files leave out the text of the licences that every Debian system has.
    for common in /usr/share/common-licenses/*; do
        if grep -qF "$common" "$folder"/licences/*; then
            as_text "$common" >"$folder/licences/${common##*/}.txt"
        fi
    done
}

# The LGPL asks for all that a user needs to link the programs with a changed library.
add_source() {
    cp "$cache"/sources/{libsndfile,mpg123}/* "$folder/source"
    if [[ -e .git ]]; then git ls-files -z; else find . -path ./build -prune -o -type f -printf '%P\0'; fi |
        tar -cJf "$folder/source/diorama-$version.tar.xz" --transform "s,^,diorama-$version/,S" \
            --owner 0 --group 0 --null -T -
}

rm -rf "$packages"
mkdir -p "$folder"/{licences,source}
add_program diorama.exe
add_program diorama-fbx.exe
add_program diorama-view.exe
# For `batch --viewer`, once `scripts/package web` has made it.
[[ ! -d build/release/share/diorama/viewer ]] || cp -r build/release/share/diorama/viewer "$folder/viewer"
sed "s/@VERSION@/$version/" cmake/windows/read-me.txt | as_text >"$folder/README.txt"
cmake/windows/manual.sh "$folder/manual"
echo '<!DOCTYPE html><meta http-equiv="refresh" content="0; url=manual/README.html"><title>Diorama</title>' \
    >"$folder/Manual.html"
add_licences
add_source

# Explorer unpacks a zip into a folder of its name, so it holds none itself.
(cd "$folder" && zip -q -r -9 -X "../$name.zip" .)
rm -rf "$folder"
echo "build/windows/packages/$name.zip"
