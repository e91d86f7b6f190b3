#!/usr/bin/env bats
# The planner and the wary hider on the search paper's seven levels, with room for few episodes' noise.
load ../cli/helpers

# mean SEARCH HIDE: the alert share, over the levels.
mean() {
    simulate levels.sk --search "$1" --hide "$2" --episodes 4 --seed 9003 --events none |
        summarize --by search | field alert_pct_mean
}

# at_least A RATIO B
at_least() {
    echo "$1 against $2 times $3"
    awk -v a="$1" -v ratio="$2" -v b="$3" 'BEGIN { exit !(b > 0 && a >= ratio * b) }'
}

@test "the planner sees each hider far more than propagate does, and wary is seen far less" {
    needs_shared
    common_setup
    map2poly --quiet --radius 0.212 "$SHARED"/search-paper/*.wkt | skeletonize | segmentize | hidespots >levels.sk
    farthest=$(mean propagate farthest)
    wary=$(mean propagate wary)
    at_least "$(mean planner farthest)" 3.5 "$farthest"
    at_least "$(mean planner random)" 2.2 "$(mean propagate random)"
    at_least "$(mean planner wary)" 3 "$wary"
    at_least "$farthest" 2.5 "$wary"
}
