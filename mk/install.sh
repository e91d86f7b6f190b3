#!/bin/bash
# Usage: mk/install.sh install|uninstall
#
# The one list of what is installed, and where. mk/install.mk runs it with BUILD, PREFIX, DESTDIR,
# VERSION and LIBS set. Uninstalling needs no build.
set -euo pipefail
umask 022

action=$1
root=$DESTDIR$PREFIX

# place SOURCE TARGET
place() {
    if [ "$action" = uninstall ]; then
        rm -f "$root/$2"
    elif [ -x "$1" ] && [[ $2 != lib/* ]]; then
        install -D -m 755 "$1" "$root/$2"
    else
        install -D -m 644 "$1" "$root/$2"
    fi
}

# place_tree FOLDER TARGET [TEST...]: its files that pass find's tests, but not what studies wrote
place_tree() {
    local folder=$1 target=$2 file
    shift 2
    find "$folder" \( -name out -o -name __pycache__ -o -name man -o -name '.*' \) -prune -o \
        -type f "$@" -printf '%P\n' |
        while read -r file; do
            place "$folder/$file" "$target/$file"
        done
}

place_pkgconfig() {
    if [ "$action" = install ]; then
        {
            printf 'prefix=%s\n' "${PREFIX// /\\ }"
            sed -e "s/@VERSION@/$VERSION/" -e "s/@LIBS@/$LIBS/" "mk/$1.in"
        } >"$scratch/$1"
    fi
    place "$scratch/$1" "lib/pkgconfig/$1"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for source in tools/*.c; do
    tool=$(basename "$source" .c)
    place "$BUILD/bin/$tool" "bin/$tool"
    place "$BUILD/completions/$tool" "share/bash-completion/completions/$tool"
done
for source in docs/man/*.scd; do
    page=$(basename "$source" .scd)
    place "$BUILD/man/$page" "share/man/man${page##*.}/$page"
done

place "$BUILD/libskulk.a" lib/libskulk.a
place "$BUILD/libskulk.so.1" lib/libskulk.so.1
place lib/skulk.h include/skulk.h
place_tree lib include/skulk -path 'lib/*/*.h' ! -exec grep -q '^/\* Private' {} ';'
place_pkgconfig skulk.pc
place_pkgconfig skulk-shared.pc
place_pkgconfig skulk-parts.pc

for folder in schemas data pipelines examples; do
    place_tree $folder "share/skulk/$folder"
done
place_tree docs share/doc/skulk/docs
place README.md share/doc/skulk/README.md
place LICENSE share/doc/skulk/copyright

if [ "$action" = install ]; then
    echo "Installed skulk $VERSION in $root; its levels and studies are in $PREFIX/share/skulk."
else
    for folder in include/skulk share/skulk share/doc/skulk; do
        [ ! -d "$root/$folder" ] || find "$root/$folder" -type d -empty -delete
    done
fi
