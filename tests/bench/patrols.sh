#!/bin/bash
# How long the floor goes unseen under each way of patrolling, on the search paper's seven levels.
set -euo pipefail
levels=${SKULK_SHARED:-../shared}/data/search-paper
[ -d "$levels" ] || { echo "skipped: the reference data in ../shared is absent" && exit 0; }

echo "search      mean cell's longest wait, s   worst cell's, s   blind cells, %"
for search in random propagate patrol; do
    map2poly --quiet --radius 0.212 "$levels"/*.wkt 2>/dev/null | skeletonize | segmentize |
        simulate --search $search --hiders 0 --exposure 2% --episodes 5 --seed 2027 --table exposure |
        awk -F, -v search=$search '
            NR > 1 { e = $1 " " $3; n[e]++; sum[e] += $7; blind[e] += $6 == 0; if ($7 > worst[e]) worst[e] = $7 }
            END {
                for (e in n) { count++; a += sum[e] / n[e]; b += worst[e]; c += 100 * blind[e] / n[e] }
                printf "%-11s %27.1f %17.1f %16.2f\n", search, a / count, b / count, c / count
            }'
done
