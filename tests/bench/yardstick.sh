#!/bin/bash
# The skeleton search beside a plain program that plays the same rules, on the authors' road maps:
# 40 episodes each of propagate and diffuse. The two must agree on the alert share.
# shellcheck source=tests/support/bench.bash
source "$(dirname "$0")/../support/bench.bash"
needs yardstick/search.c
levels=$shared/data/search-paper
gcc -O3 -march=native -o plain "$shared/yardstick/search.c" -lm

own() {
    cost simulate level.sk --search propagate,diffuse --episodes 40 --events none --threads 1
}

# plain SEARCH: to follow `own`.
plain() {
    local alert
    alert=$(tablecat --table episodes out | awk -F, -v search="$1" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
        $column["search"] == search { sum += $column["alert_pct"] }
        END { print sum / 40 }')
    cost ./plain level.txt "$1" farthest 40
    awk -v own="$alert" '($1 - own) ^ 2 > 9 { print "alert is " own ", against " $1; exit 1 }' out >&2
}

echo "level        skulk, s   plain, s   times faster"
for level in docks warehouse brc202d vacant; do
    /usr/bin/python3 "$shared/yardstick/prepare.py" "$levels/$level.wkt" "$levels/authors-skeleton.csv" >level.txt
    map2poly --quiet --radius 0.212 "$levels/$level.wkt" |
        segmentize - skeleton="$levels/authors-skeleton.csv" 2>/dev/null | hidespots >level.sk
    # They take turns, so that a change in the machine's load falls on both.
    { own && plain propagate && own && plain diffuse && own; } |
        awk -v level=$level '{ sum[NR % 2] += $1 } END { print level, sum[1] / 3, sum[0] }'
done | awk '{ printf "%-12s %8.2f %10.1f %14.1f\n", $1, $2, $3, $3 / $2; shares += $2 / $3 }
    END { printf "harmonic mean %33.1f (target 25)\n", NR / shares }'
