#!/bin/bash
# Usage: mk/layers.sh [LIB]
#
# Fails on an include that goes up or along the layers of docs/developing.md, on one that reaches
# another part's private header, and on a public header that includes a private one. A private
# header is one whose opening comment starts with "Private".
set -euo pipefail
lib=${1:-lib}
layers="base|table geom|import gen sight|path|roadmap cover gap|sim|strategies|run stats|draw|live|api cli"

# shellcheck disable=SC2016 # for awk
find "$lib" -mindepth 2 -name '*.[ch]' -print0 | sort -z |
    xargs -0 awk -v layers="$layers" -v lib="$lib/" '
    function part_of(path) { return substr(path, 1, index(path, "/") - 1) }
    function is_private(path,    line) {
        getline line <(lib path)
        close(lib path)
        return line ~ /^\/\* Private/
    }
    function complain(why) {
        printf "%s:%d: %s\n", FILENAME, FNR, why >"/dev/stderr"
        failed = 1
    }
    BEGIN {
        for (depth = split(layers, lines, "|"); depth > 0; depth--)
            for (i = split(lines[depth], parts, " "); i > 0; i--)
                layer[parts[i]] = depth
    }
    FNR == 1 {
        own = part_of(substr(FILENAME, length(lib) + 1))
        public = FILENAME ~ /\.h$/ && $0 !~ /^\/\* Private/
        if (!(own in layer))
            complain("lib/" own " is in no layer")
    }
    /^#include "[a-z]+\// {
        split($0, quoted, "\"")
        other = part_of(quoted[2])
        if (other != own && layer[other] >= layer[own])
            complain(own " may not use " other ", which is not in a layer above it")
        else if ((other != own || public) && is_private(quoted[2]))
            complain(quoted[2] " is private")
    }
    END { exit failed }'
