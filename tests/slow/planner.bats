#!/usr/bin/env bats
# The planner and its opponents on the search paper's seven levels, with room for few episodes' noise.
load ../cli/helpers

# mean SEARCH HIDE: the alert share, over the levels.
mean() {
    simulate levels.sk --search "$1" --hide "$2" --episodes 3 --seed 9003 --events none |
        summarize --by search | field alert_pct_mean
}

# at_least A RATIO B
at_least() {
    echo "$1 against $2 times $3"
    awk -v a="$1" -v ratio="$2" -v b="$3" 'BEGIN { exit !(b > 0 && a >= ratio * b) }'
}

@test "the planner sees each hider far more than propagate does, and evader and wary are seen far less" {
    needs_shared
    common_setup
    map2poly --quiet --radius 0.212 "$SHARED"/search-paper/*.wkt | skeletonize | segmentize | hidespots >levels.sk
    farthest=$(mean propagate farthest)
    wary=$(mean propagate wary)
    at_least "$(mean planner farthest)" 3.4 "$farthest"
    evader=$(mean propagate evader)
    at_least "$(mean planner evader)" 2.5 "$evader"
    at_least "$(mean planner lurker)" 2.3 "$(mean propagate lurker)"
    at_least "$(mean planner runner)" 1.8 "$(mean propagate runner)"
    at_least "$farthest" 1.4 "$evader"
    at_least "$(mean planner wary)" 3 "$wary"
    at_least "$farthest" 2.5 "$wary"
}

@test "on every level the planner finds still hiders in corners sooner than propagate, and misses none" {
    needs_shared
    "$ROOT/tests/bench/corners.sh" "propagate planner" 9003 10 | awk -F '\t' '
        { print }
        NR > 1 && !($4 + 0 <= $3 + 0 && $4 ~ / 0 missed/) { failed = 1 }
        END { exit failed || NR != 8 }'
}
