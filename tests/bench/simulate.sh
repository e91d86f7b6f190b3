#!/bin/bash
# simulate as a whole: two threads beside one, and its memory on Aurora.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
aurora=${SKULK_SHARED:-$root/../shared}/data/movingai/Aurora.map
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure FORMAT FLAG...: what GNU time says of one simulate.
measure() {
    /usr/bin/time -o "$work/time" -f "$1" simulate "${@:2}" >/dev/null 2>"$work/log" ||
        { cat "$work/log" >&2 && return 1; }
    cat "$work/time"
}

map2poly --quiet --radius 0.212 "$root"/data/*.wkt | skeletonize | segmentize | hidespots >"$work/ours.sk"
study=("$work/ours.sk" --search 'propagate,diffuse' --episodes 100)
# quickest FLAG...: the least seconds of three runs of the study.
quickest() {
    for _ in 1 2 3; do
        measure %e "${study[@]}" "$@"
    done | sort -n | sed -n 1p
}

for events in all none; do
    one=$(quickest --events $events --threads 1)
    two=$(quickest --events $events --threads 2)
    awk -v one="$one" -v two="$two" -v events=$events 'BEGIN {
        printf "600 episodes, --events %s: %.1f s on one thread, %.1f s on two: %.2f times (target 1.8)\n",
            events, one, two, one / two }'
done

if [ ! -f "$aurora" ]; then
    echo "Aurora is skipped: the reference data in ../shared is absent"
    exit
fi
map2poly --quiet "$aurora" | skeletonize | segmentize | hidespots >"$work/aurora.sk"
measure '%e %M' "$work/aurora.sk" --episodes 2 --threads 2 --duration 60 |
    awk '{ printf "Aurora, two 60 s episodes on two threads: %.1f s and %.0f MB (target: under 1,000)\n", $1, $2 / 1024 }'
