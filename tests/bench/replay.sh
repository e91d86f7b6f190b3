#!/bin/bash
# The size of replays, and the processor time that Chromium takes to draw their frames without a GPU.
set -eu -o pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
"$root/mk/packages.sh" test
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for search in propagate diffuse; do
    map2poly "$root/data/dockyard.wkt" | skeletonize | segmentize | hidespots |
        simulate --search $search --episodes 1 --trace | visualize -o "250 s of $search.html"
done
mapgen --kind squares --width 400 --height 300 --quiet |
    simulate --rules eliminate --search random --hide stroll --guards 1000 --hiders 1000 --sight 4 \
        --duration 10 --tick 0.1 --episodes 1 --trace --quiet |
    visualize -o "10 s of 2,000 agents.html"
node "$root/tests/browser/frames.js" ./*.html
