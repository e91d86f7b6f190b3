#!/bin/bash
# map2poly's time and memory on each kind of level, at one size and at ten times that size.
# Both should grow about tenfold.
set -euo pipefail
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

# A grid of this side, with a pillar in every 8 by 8 cells: side * side / 16 vertices.
grid() {
    awk -v side="$1" 'BEGIN {
        for (col = 0; col < side; col++) { open = open "."; pillars = pillars (col % 8 == 4 ? "@" : ".") }
        printf "type octile\nheight %d\nwidth %d\nmap\n", side, side
        for (row = 0; row < side; row++) print (row % 8 == 4 ? pillars : open)
    }'
}

tiled_json() {
    printf '{"width":%d,"height":%d,"tilewidth":8,"tileheight":8,' "$1" "$1"
    printf '"layers":[{"type":"tilelayer","name":"walls","data":['
    grid "$1" | tail -n +5 | tr '.@' 01 | sed 's/./&,/g; $ s/,$//'
    echo ']}]}'
}

# side * side / 64 small squares, in a jagged outer ring with as many vertices.
wkt() {
    awk -v n="$(($1 / 8))" 'BEGIN {
        printf "POLYGON ((0 %d", 8 * n
        for (i = 0; i <= n * n; i++) printf ",%.6f %d", 8 * i / n, -1 - i % 2
        printf ",%d %d,0 %d)", 8 * n, 8 * n, 8 * n
        for (x = 4; x < 8 * n; x += 8) for (y = 4; y < 8 * n; y += 8)
            printf ",\n(%d %d,%d %d,%d %d,%d %d,%d %d)", x, y, x, y + 1, x + 1, y + 1, x + 1, y, x, y
        print ")"
    }'
}

# side * side / 256 pairs of overlapping rectangles.
svg() {
    awk -v side="$1" 'BEGIN {
        printf "<svg viewBox=\"0 0 %d %d\">\n", side, side
        for (x = 4; x < side; x += 16) for (y = 4; y < side; y += 16)
            printf "<path d=\"M%d %dh5v2h-5z\"/><rect x=\"%d\" y=\"%d\" width=\"2\" height=\"5\"/>\n", x, y, x + 1, y - 1
        print "</svg>"
    }'
}

# measure LEVEL FLAG...: prints processor seconds and peak megabytes.
measure() {
    /usr/bin/time -o usage -f '%U %S %M' map2poly --quiet "$@" >/dev/null
    awk '{ print $1 + $2, $3 / 1024 }' usage
}

# row MAKER SIDE FLAG...: the larger level has this side, and the smaller a tenth of its area.
row() {
    local maker=$1 side=$2
    shift 2
    "$maker" $((side * 316 / 1000)) >small
    "$maker" "$side" >large
    echo "$(measure small "$@") $(measure large "$@")" | awk -v name="$maker $side $*" '{
        printf "%-34s %7.2f %7.0f %7.2f %7.0f %7.1f %7.1f\n", name, $1, $2, $3, $4, $3 / ($1 + 1e-3), $4 / $2 }'
}

printf '%-34s %7s %7s %7s %7s %7s %7s\n' level 'tenth s' MB 'whole s' MB 'x time' 'x MB'
row grid 4096
row tiled_json 4096
row wkt 3584
row svg 1536
row grid 1024 --radius 0.3
row grid 2048 --min-area 0.5 --smooth 0.4
