#!/bin/bash
# A tick of watchful on the heist, beside one of propagate on its bare walls; and with more doors and
# zones. A tick's cost is that of 8 episodes, less that of preparing for them.
# shellcheck source=tests/support/bench.bash
source "$(dirname "$0")/../support/bench.bash"
needs data/stealth/heist.tmx

import() {
    map2poly --quiet "$shared/data/stealth/heist.tmx" --walls Walls,shelf --low-walls glass,window,desk \
        --radius 0.3 "$@" | skeletonize | segmentize | hidespots
}
import >bare.sk
import --preset stealth >heist.sk

# ticks FLAGS FLAGS: prints the microseconds of a tick under each.
ticks() {
    race 3 "$1 --episodes "{8,"1 --duration 0.02"} "$2 --episodes "{8,"1 --duration 0.02"} |
        awk '{ print 10 * ($1 - $3), 10 * ($5 - $7) }'
}

# Once they have seen the hider, all of these guards search to the end.
dogged="--search watchful --notice 0 --call 100 --give-up 250"

echo "hider      guards    propagate, µs   watchful, µs   times (target: 3 at most)"
for hide in restless stroll random wary; do
    for guards in usual dogged; do
        [ $guards = usual ] && flags="--search watchful" || flags=$dogged
        ticks "bare.sk --search propagate --hide $hide" "heist.sk $flags --hide $hide" |
            awk -v hide=$hide -v guards=$guards '{ printf "%-10s %-8s %14.2f %14.2f %7.1f\n", hide, guards, $1, $2, $2 / $1 }'
    done
done

# Each door so many times over, and as many times the zones: dim squares, scattered over the floor.
for times in 10 100; do
    tablecat --table doors heist.sk | awk -F, -v OFS=, -v times=$times '
        NR == 1 { print; next }
        { for (i = 0; i < times; i++) { $2 = count++; $3 = ""; print } }' >doors.csv
    awk -v count=$((11 * times)) 'BEGIN {
        print "zone,visibility" >"zones.csv"
        print "zone,seq,x,y"
        for (i = 0; i < count; i++) {
            print i ",0.5" >"zones.csv"
            for (k = 0; k < 4; k++)
                print i "," k "," 47 * (i * 0.7548777 % 1) + (k == 1 || k == 2) "," 30 * (i * 0.5698403 % 1) + (k > 1)
        } }' >points.csv
    ticks "heist.sk $dogged --hide stroll" \
        "heist.sk doors=doors.csv zones=zones.csv zone_points=points.csv $dogged --hide stroll" |
        awk -v times=$times '{ printf "%d times the doors and zones: %.1f times the cost of a tick\n", times, $2 / $1 }'
done
