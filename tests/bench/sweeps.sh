#!/bin/bash
# How simulate grows on the museum: with its guards, its seeds and its combinations of settings.
# shellcheck source=tests/support/bench.bash
source "$(dirname "$0")/../support/bench.bash"
map2poly --quiet --radius 0.212 "$root/data/museum.wkt" | skeletonize | segmentize | hidespots >level.sk

# guards SEARCH COUNT: preparation is taken off, since it would flatter the ratio.
guards() {
    local flags="level.sk --search $1 --episodes 1"
    race 2 "$flags --duration 0.02" "$flags --duration 35 --guards $2" "$flags --duration 35 --guards ${2}0" |
        awk -v name="$1, $2 guards and ${2}0" '{
            printf "%s: %.2f s and %.2f s, %.1f times (target: under 20)\n", name, $3 - $1, $5 - $1, ($5 - $1) / ($3 - $1) }'
}
guards patrol 30
guards propagate 300

flags="level.sk --search planner --duration 5"
race 2 "$flags --episodes 200" "$flags --episodes 1 --seed $(seq -s, 200)" |
    awk '{ printf "planner, 200 episodes and 200 seeds: %.2f s and %.2f s, %.2f times\n", $1, $3, $3 / $1 }'

flags="level.sk --episodes 1 --duration 35"
race 1 "$flags --sight $(seq -s, 21)" "$flags --sight $(seq -s, 1.2 0.2 21)" |
    awk '{ printf "21 and 100 values of --sight: %d MB and %d MB\n", $2, $4 }'
race 1 "$flags --search patrol --events all --save few.db --seed $(seq -s, 20)" \
    "$flags --search patrol --events all --save many.db --seed $(seq -s, 2000)" |
    awk '{ printf "patrol, 20 and 2,000 seeds, saved: %d MB and %d MB (target: under 60)\n", $2, $4 }'
