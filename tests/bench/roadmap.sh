#!/usr/bin/env bash
# Time and memory from a level to its spots: on generated levels ten times apart in size, and on
# Aurora where the reference data is present.
set -euo pipefail
aurora=${SKULK_SHARED:-../shared}/data/movingai/Aurora.map
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure OUTPUT COMMAND...: prints the processor seconds and peak megabytes of its quickest of five runs.
measure() {
    local TIMEFORMAT='%3U %3S' # GNU time cuts each down to a hundredth
    for _ in 1 2 3 4 5; do
        { time /usr/bin/time -o "$work/peak" -f %M "${@:2}" --threads 1 --quiet >"$1" 2>&3; } 3>&2 2>"$work/time"
        paste "$work/time" "$work/peak" | awk '{ printf "%.3f %.0f\n", $1 + $2, $3 / 1024 }'
    done | sort -n | sed -n 1p
}

# stages NAME: takes $work/NAME.0 through each stage, printing "TOOL SECONDS MEGABYTES".
stages() {
    local step=0 tool
    for tool in skeletonize segmentize hidespots; do
        echo "$tool $(measure "$work/$1.$((step + 1))" "$tool" "$work/$1.$step")"
        step=$((step + 1))
    done
}

for side in 400 1265; do
    mapgen --kind squares --width "$side" --height "$side" --density 0.2 >"$work/$side.0"
    echo "squares, $side cells wide: $(grep -c ',walk,' "$work/$side.0") vertices"
    stages "$side" >"$work/$side.costs"
done
paste -d' ' "$work/400.costs" "$work/1265.costs" | awk '{
    printf "%-12s %5.2f s %4d MB   %5.2f s %4d MB   %4.1f times the time, %4.1f the memory (target 15)\n",
        $1, $2, $3, $5, $6, $5 / $2, $6 / $3 }'

if [ -f "$aurora" ]; then
    echo Aurora:
    {
        echo "map2poly $(measure "$work/aurora.0" map2poly "$aurora")"
        stages aurora
    } | awk '{ printf "%-12s %5.2f s %4d MB\n", $1, $2, $3; seconds += $2; memory += $3 }
        END { printf "%-12s %5.2f s %4d MB (target 2 s and 300 MB)\n", "in all", seconds, memory }'
fi
