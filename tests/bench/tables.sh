#!/bin/bash
# A table of 100,000 and of 1,000,000 rows passing through a stage: processor time and peak memory,
# beside the sqlite3 shell importing the same rows and printing them again.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# measure COMMAND...: prints its seconds and megabytes.
measure() {
    /usr/bin/time -o usage -f '%U %S %M' "$@" >/dev/null
    awk '{ print $1 + $2, $3 / 1024 }' usage
}

map2poly "$root/data/warehouse.wkt" -o level.sk
printf '%-10s %-9s %9s %9s %16s\n' rows order seconds MB 'times sqlite3'
for rows in 100000 1000000; do
    for order in sorted shuffled; do
        awk -v rows=$rows -v stride="$([ $order = sorted ] && echo 1 || echo 7919)" 'BEGIN {
            print "map,point,x,y"
            for (i = 0; i < rows; i++) printf "warehouse,%d,%.17g,%.17g\n", i * stride % rows, 40 * rand(), 30 * rand()
        }' >points.csv
        printf '#skulk 1\n#table points\n' | cat - points.csv <(echo '#end') >points.sk
        read -r seconds megabytes < <(measure hidespots level.sk points.sk)
        read -r peer _ < <(measure sqlite3 -csv '' \
            'CREATE TABLE points (map TEXT, point INTEGER, x REAL, y REAL, PRIMARY KEY (map, point))' \
            '.import --skip 1 points.csv points' 'SELECT * FROM points ORDER BY map, point')
        printf '%-10d %-9s %9.2f %9.1f %16.1f\n' $rows $order "$seconds" "$megabytes" \
            "$(awk -v a="$peer" -v b="$seconds" 'BEGIN { print a / b }')"
    done
done
