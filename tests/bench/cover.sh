#!/usr/bin/env bash
# Coverage points: their number, the proven bound and the processor time, on Medusa's levels and on
# generated ones with about 5,000 spots.
set -euo pipefail

medusa=${SKULK_SHARED:-$(dirname "$0")/../../../shared}/data/medusa
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure LABEL FLAG...: covers the dataset on standard input.
measure() {
    local TIMEFORMAT=%U seconds
    cat >"$work/level.sk"
    seconds=$({ time coverpoints "$work/level.sk" "${@:2}" --threads 1 --quiet --table coverage \
        >"$work/coverage.csv"; } 2>&1)
    awk -F, -v label="$1" -v seconds="$seconds" 'NR == 2 {
        printf "%-22s %6d %7d %6d %6.1f%% %8.2f\n", label, $2, $3, $4, 100 * ($3 / $4 - 1), seconds
    }' "$work/coverage.csv"
}

printf '%-22s %6s %7s %6s %7s %8s\n' level spots points bound above seconds
if [ -d "$medusa" ]; then
    for level in "$medusa"/*.polygons; do
        for method in fewest clique; do
            map2poly "$level" --quiet | hidespots --kind edges --offset 2 --spacing 50 |
                measure "$(basename "$level" .polygons), $method" --method "$method" --cell 10 \
                    --sight 125
        done
    done
else
    echo "Medusa's levels are skipped: ../shared is absent"
fi
while read -r kind side; do
    mapgen --kind "$kind" --width "$side" --height "$side" | hidespots --kind edges --offset 0.2 |
        measure "$kind, $side cells" --cell 1 --sight 12.5
done <<END
rooms 297
maze 168
aisles 209
squares 365
END
