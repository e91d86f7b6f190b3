#!/bin/bash
# Planning a whole mission: once, for many delays, and on a level with ten times the vertices.
# shellcheck source=tests/support/bench.bash
source "$(dirname "$0")/../support/bench.bash"

sneak="--search watchful --hide sneak --rules catch --clearance 0.5 --duration 180 --episodes 1"
echo "level    playing without a plan, s   one plan, s   16 delays, s   times one plan"
for file in "$shared/data/stealth/heist.tmx" "$root/data/manor.tmx"; do
    [ -e "$file" ] || continue
    map2poly --quiet "$file" --preset stealth --radius 0.3 -o level.sk
    race 3 "level.sk ${sneak/sneak/still}" "level.sk $sneak" "level.sk $sneak --delay $(seq -s, 0 4 60)" |
        awk -v name="$(basename "$file" .tmx)" '{ printf "%-8s %25.2f %13.2f %14.2f %16.1f\n", name, $1, $3, $5, $5 / $3 }'
done

# The museum, with every wall cut into so many pieces that zigzag a little.
for pieces in 10 100; do
    map2poly --quiet "$root/data/museum.wkt" --table vertices | awk -F, -v pieces=$pieces '
        $2 == "sight" { n[$4]++; x[$4, $5] = $6; y[$4, $5] = $7 }
        END {
            printf "POLYGON("
            for (r = 0; r in n; r++) {
                printf "%s(", r ? "," : ""
                for (i = 0; i < n[r]; i++) for (k = 0; k < pieces; k++) {
                    dx = x[r, (i + 1) % n[r]] - x[r, i]; dy = y[r, (i + 1) % n[r]] - y[r, i]
                    out = k % 2 * 0.01 / pieces / sqrt(dx * dx + dy * dy)
                    printf "%.6f %.6f,", x[r, i] + dx * k / pieces + dy * out, y[r, i] + dy * k / pieces - dx * out
                }
                printf "%.6f %.6f)", x[r, 0], y[r, 0]
            }
            print ")"
        }' >rough.wkt
    map2poly --quiet rough.wkt | tablecat - patrols="$root/data/museum-patrols.csv" \
        starts="$root/data/museum-starts.csv" goals="$root/data/museum-goals.csv" -o rough$pieces.sk
done
race 3 "rough10.sk $sneak" "rough100.sk $sneak" |
    awk -v count="$(tablecat rough10.sk --table vertices | grep -c ,sight,)" \
        '{ printf "from %d vertices to ten times as many: %.1f times the time\n", count, $3 / $1 }'
