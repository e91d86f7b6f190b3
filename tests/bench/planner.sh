#!/bin/bash
# The planner's alert share beside propagate's against each hider, on the search paper's levels.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
levels=${SKULK_SHARED:-$root/../shared}/data/search-paper
[ -d "$levels" ] || { echo "skipped: the reference data in ../shared is absent" && exit 0; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

map2poly --quiet --radius 0.212 "$levels"/*.wkt | skeletonize | segmentize | hidespots >"$work/levels.sk"

# compare FLAG...: one column of the table.
compare() {
    simulate "$work/levels.sk" --search propagate,planner --seed 9002 --episodes 20 --events none "$@" |
        summarize --compare search=propagate --measures alert_pct | awk -F, '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
        $2 == "planner" { own = $column["alert_pct_mean"]; half = $column["alert_pct_diff_hi"] - $column["alert_pct_diff"] }
        $2 == "propagate" {
            base = $column["alert_pct_mean"]
            printf "%s\t%.1f → %.1f ± %.1f\n", $1, base, own, half
            bases += base; owns += own
            if (!levels++ || own / base < least) least = own / base
        }
        END {
            printf "mean\t%.1f → %.1f\n", bases / levels, owns / levels
            printf "ratio of means\t%.2f\nleast ratio on a level\t%.2f\n", owns / bases, least
        }'
}

for hide in farthest restless random wary; do
    compare --hide $hide >"$work/$hide"
done
compare --hide external --hide-command "python3 '$root/examples/agents/hider.py'" --ask-every 10 >"$work/outside"
printf 'level\tfarthest\trestless\trandom\twary\toutside agent\n'
paste "$work"/{farthest,restless,random,wary,outside} | cut -f 1,2,4,6,8,10
