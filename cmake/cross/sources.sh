# shellcheck shell=bash
# Fetches Debian's source packages, from the mirror that this machine's apt uses, with lists of our
# own. libraries.sh reads this file and sets $cache.

lists=${cache:?}/apt

# usage: apt_in SUITE COMMAND ARGUMENT...
apt_in() {
    "$2" -qq -o "Dir::Etc::SourceList=$lists/$1/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$lists/$1/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$lists/$1" \
        -o "APT::Sandbox::User=$(id -un)" "${@:3}"
}

# Prints "MIRROR SUITE" for each of Debian's own suites that this machine installs from.
system_suites() {
    # shellcheck disable=SC2016 # apt expands these.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' 'Created-By: Packages' 'Component: main' |
        sort -u
}

# usage: list_suite MIRROR SUITE
# Brings the suite's table of "PACKAGE VERSION SUITE" up to date, at most once a day.
list_suite() {
    local table=$lists/$2/versions
    [[ ! -s $table || -n $(find "$table" -mtime +0) ]] || return 0
    mkdir -p "$lists/$2/lists/partial"
    echo "deb-src $1 $2 main" >"$lists/$2/sources.list"
    # Without a network, the lists from before still say what is built.
    apt_in "$2" apt-get update >&2 || [[ -s $table ]]
    /usr/lib/apt/apt-helper cat-file "$lists/$2"/lists/*_Sources* |
        awk -v suite="$2" '/^Package:/ { name = $2 } /^Version:/ { print name, $2, suite }' >"$table.new"
    mv "$table.new" "$table"
}

list_sources() {
    local mirror suite
    tables=()
    while read -r mirror suite; do
        list_suite "$mirror" "$suite"
        tables+=("$lists/$suite/versions")
    done < <(system_suites)
    if ((${#tables[@]} == 0)); then
        echo "apt knows no mirror of Debian. On Debian, run apt-get update; other systems cannot cross-build." >&2
        return 1
    fi
}

# usage: versions_of PACKAGE
# Prints "VERSION SUITE" for each version that is listed, the newest first.
versions_of() {
    grep -h "^$1 " "${tables[@]}" | cut -d ' ' -f 2- | sort -k 1,1Vr -k 2
}

# usage: download PACKAGE VERSION SUITE [OPTION]
download() {
    rm -rf download && mkdir download &&
        (cd download && apt_in "$3" apt-get source --only-source --download-only "${@:4}" "$1=$2")
}

# usage: fetch_source PACKAGE [SUITE]
# Leaves the package's files in ./download and its source in ./source, and sets $version.
#
# Some mirrors lack files that their lists name. So this takes the newest version that is there
# whole, or else upstream's archive without Debian's patches, or else the version in SUITE.
fetch_source() {
    local offers suite mirror
    offers=$(versions_of "$1")
    while read -r version suite; do
        if download "$1" "$version" "$suite"; then
            dpkg-source --no-copy --extract download/*.dsc source
            return
        fi
    done <<<"$offers"
    while read -r version suite; do
        if download "$1" "$version" "$suite" --tar-only; then
            mkdir source
            tar -xf download/*.orig.tar.*[^c] -C source --strip-components=1
            version="${version%-*} (without Debian's patches)"
            return
        fi
    done <<<"$offers"
    [[ -n ${2:-} ]]
    mirror=$(system_suites | awk '$2 !~ /-/ { print $1; exit }')
    list_suite "$mirror" "$2"
    tables=("$lists/$2/versions")
    fetch_source "$1"
}
