#!/bin/bash
# Usage: tests/support/every_strategy.sh [SIMULATE]
#
# Plays every strategy of release 1 in the current folder, and prints a hash of each whole stream
# beside its flags. tests/fixtures/version1/every-strategy.txt is what release 1 printed.
set -euo pipefail
simulate=${1:-simulate}
data=$(cd "$(dirname "$0")/../../data" && pwd)

map2poly --quiet --radius 0.2 "$data/museum.wkt" | skeletonize | segmentize | hidespots |
    coverpoints --quiet -o level.sk
cp "$data"/museum-*.csv .
rounds="patrols=museum-patrols.csv starts=museum-starts.csv"

play() {
    # shellcheck disable=SC2086 # the flags are words
    printf '%s %s\n' "$("$simulate" level.sk --quiet --episodes 2 --duration 40 --trace-every 1 $1 \
        2>/dev/null | sha256sum | cut -c 1-16)" "$1"
}

for search in propagate diffuse cheat random wander bandit coverage commander wave trap patrol; do
    play "--search $search --guards 8 --hide restless"
    play "--search $search --guards 8 --hide stroll --hiders 3 --rules eliminate --motion compass --rays 9"
done
for hide in farthest restless random wary still stroll wander bandit offset bayes; do
    play "--hide $hide"
    play "--hide $hide --search coverage --hiders 4 --rules eliminate --motion compass --miss 0.3"
done
play "--search propagate,diffuse --apart guards,routes --belief-every 0,0.1 --fov 120 --hider-sight 9"
play "--search propagate+cheat+diffuse --guards 12 --hiders 5 --hide farthest+wary --exposure 2"
play "--search propagate,patrol --guards 40 --sight 4 --duration 10"
play "$rounds --search scripted --guards 2 --hide wary,still --exposure 1"
