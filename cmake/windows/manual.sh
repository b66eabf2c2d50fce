#!/usr/bin/env bash
# usage: cmake/windows/manual.sh FOLDER
# Writes the manual as HTML: README.md, docs/ and all that they link to, laid out as in the source.
# It fails if a link leads nowhere.
set -euo pipefail
out=$(realpath -m "$1")
cd "$(dirname "$0")/../.."

# The name under which a browser shows the file instead of offering to save it.
name_in_manual() {
    case $1 in
    *.md) echo "${1%.md}.html" ;;
    *.gif | *.jpg | *.png | *.svg | *.txt | *.webp) echo "$1" ;;
    *) if [[ -d $2 ]]; then echo "$1"; else echo "$1.txt"; fi ;;
    esac
}

# Gives headings the anchors that they have on GitHub.
with_anchors() {
    awk 'match($0, /^<h[1-6]>/) {
        anchor = tolower($0)
        gsub(/<[^>]*>|&[a-z]+;|[^a-z0-9 _-]/, "", anchor)
        gsub(/ /, "-", anchor)
        if (earlier = seen[anchor]++) anchor = anchor "-" earlier
        $0 = substr($0, 1, 3) " id=\"" anchor "\"" substr($0, 4)
    } { print }'
}

write_page() {
    local folder body link file target
    folder=$(dirname "$1")
    body=$(cmark-gfm --extension table --extension strikethrough --unsafe "$1" | with_anchors)
    while read -r link; do
        file=${link%%#*}
        target=$(realpath -m --relative-to=. "$folder/${file:-${1##*/}}")
        if [[ ! -e $target ]]; then
            echo "$1 links to $link, which is not there." >&2
            exit 1
        fi
        queue+=("$target")
        [[ $link != *.md#* && $link != \#* ]] || anchors+=("$1 ${target%.md}.html ${link#*#}")
        [[ -z $file ]] || body=${body//"=\"$link\""/"=\"$(name_in_manual "$file" "$target")${link#"$file"}\""}
    done < <(grep -oP '<(a|img) [^>]*?(href|src)="\K[^":]+(?=")' <<<"$body" | sort -u)
    local top
    top=$(realpath --relative-to="$folder" .)
    cat <<END
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$(sed -n '/^<h1/ { s/<[^>]*>//g; p; q }' <<<"$body")</title>
<link rel="stylesheet" href="$top/manual.css">
<nav><a href="$top/README.html">Diorama's manual</a></nav>
$body
</html>
END
}

rm -rf "$out"
install -D -m 644 -t "$out" cmake/windows/manual.css
queue=(README.md docs/*.md)
anchors=()
for ((next = 0; next < ${#queue[@]}; next++)); do
    source=${queue[next]}
    copy=$out/$(name_in_manual "$source" "$source")
    mkdir -p "$(dirname "$copy")"
    if [[ -d $source ]]; then
        cp -rT "$source" "$copy"
    elif [[ $source != *.md ]]; then
        cp "$source" "$copy"
    elif [[ ! -e $copy ]]; then
        write_page "$source" >"$copy"
    fi
done

for entry in "${anchors[@]}"; do
    read -r source page anchor <<<"$entry"
    if ! grep -qF " id=\"$anchor\"" "$out/$page"; then
        echo "$source links to #$anchor in ${page%.html}.md, which has no such heading." >&2
        exit 1
    fi
done
