#!/bin/bash
# Usage: tests/bench/corners.sh [STRATEGIES [SEED [EPISODES]]]
#
# The mean time in which guards find a still hider in a corner of a room, on the search paper's levels.
# There is a hider in every such corner at once: under elimination, finding one tells the guards nothing.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
levels=${SKULK_SHARED:-$root/../shared}/data/search-paper
[ -d "$levels" ] || { echo "skipped: the reference data in ../shared is absent" && exit 0; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
strategies=${1:-propagate planner} episodes=${3:-20} duration=150

# The walk layer's left turns, as a table of starts.
corners() {
    tablecat "$work/level.sk" --table vertices | awk -F, '
    function flush(    i, p, n) {
        for (i = 0; i < count; i++) {
            p = (i + count - 1) % count; n = (i + 1) % count
            if ((x[i] - x[p]) * (y[n] - y[i]) - (y[i] - y[p]) * (x[n] - x[i]) > 1e-9)
                print "hider," hiders++ "," x[i] "," y[i]
        }
        count = 0
    }
    NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print "team,agent,x,y"; count = 0; next }
    $at["layer"] != "walk" { next }
    $at["ring"] != ring { flush(); ring = $at["ring"] }
    { x[count] = $at["x"]; y[count++] = $at["y"] }
    END { flush() }'
}

printf 'level\tcorners\t%s\n' "${strategies// /$'\t'}"
for level in "$levels"/*.wkt; do
    map2poly --quiet --radius 0.212 "$level" | skeletonize | segmentize | hidespots >"$work/level.sk"
    corners >"$work/starts.csv"
    hiders=$(($(wc -l <"$work/starts.csv") - 1))
    printf '%s\t%d' "$(basename "$level" .wkt)" $hiders
    for search in $strategies; do
        # One that is never found counts as found at the end.
        simulate "$work/level.sk" "starts=$work/starts.csv" --quiet --search "$search" --hide still \
            --hiders $hiders --rules eliminate --duration $duration --seed "${2:-9002}" \
            --episodes "$episodes" --table events | awk -F, -v all=$((hiders * episodes)) -v end=$duration '
            $6 == "eliminated" { sum += $5; found++ }
            END { printf "\t%.1f s, %d missed", (sum + (all - found) * end) / all, all - found }'
    done
    echo
done
