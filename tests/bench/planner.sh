#!/bin/bash
# Usage: tests/bench/planner.sh [EPISODES]
#
# The planner's alert share beside propagate's against each hider, on the search paper's levels.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
levels=${SKULK_SHARED:-$root/../shared}/data/search-paper
[ -d "$levels" ] || { echo "skipped: the reference data in ../shared is absent" && exit 0; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
episodes=${1:-6}

map2poly --quiet --radius 0.212 "$levels"/*.wkt | skeletonize | segmentize | hidespots >"$work/levels.sk"

# compare NAME FLAG...: one row of the table.
compare() {
    printf '%s' "$1"
    shift
    simulate "$work/levels.sk" --quiet --search propagate,planner --seed 9002 --episodes "$episodes" \
        --events none "$@" >"$work/played.sk"
    summarize "$work/played.sk" --by map,search --measures alert_pct | awk -F, '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        $2 == "propagate" { base[$1] = $column["alert_pct_mean"] }
        $2 != "propagate" { own[$1] = $column["alert_pct_mean"]; level[++levels] = $1 }
        END { for (i = 1; i <= levels; i++) printf "\t%.0f → %.0f", base[level[i]], own[level[i]] }'
    summarize "$work/played.sk" --by search --compare search=propagate --ratios --measures alert_pct | awk -F, '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        $1 == "propagate" { base = $column["alert_pct_mean"] }
        $1 != "propagate" { split($0, own, ",") }
        END {
            printf "\t%.1f → %.1f\t%.2f [%.2f, %.2f]\n", base, own[column["alert_pct_mean"]],
                own[column["alert_pct_ratio"]], own[column["alert_pct_ratio_lo"]], own[column["alert_pct_ratio_hi"]]
        }'
}

printf 'hider\t%s\tmean\tratio\n' "$(basename -s .wkt "$levels"/*.wkt | paste -s)"
for hide in evader lurker runner random wary farthest; do
    compare $hide --hide $hide
done
compare "farthest, --pen no" --hide farthest --pen no
compare "outside agent" --hide external --hide-command "python3 '$root/examples/agents/hider.py'" --ask-every 10
