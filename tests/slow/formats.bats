#!/usr/bin/env bats
# Levels in every format, from their files to an episode.
load ../cli/helpers
load ../cli/levels

# plays ARGUMENT...: the level goes through a search episode.
plays() {
    echo "$*"
    map2poly --quiet "$@" | skeletonize --quiet | segmentize | hidespots |
        simulate --quiet --episodes 1 --duration 2 --table episodes >"$BATS_TEST_TMPDIR/episodes"
    (($(wc -l <"$BATS_TEST_TMPDIR/episodes") > 1))
}

@test "every example goes on through simulate" {
    cd "$EXAMPLES"
    plays vault.tmx --low-walls glass --guards guard --hiders hider --patrols route --radius 0.2
    plays crypt.ldtk tavern.dd2vtt clinic.geojson cave.png cells.txt keep.map yard.polygons hall.csv flat.svg
    plays lab.yaml --min-area 0.02 --smooth 0.1
}

@test "every reference file that has walls goes on through simulate" {
    needs_shared
    cd "$SHARED/formats"
    plays tiled/{navmesh_demo.tmx,perspective_walls.tmx} tiled/bevy/maps/*/*.tmx ldtk/*.ldtk uvtt/* geojson/*
    plays tiled/navmesh_demo.json
    plays tiled/tiled_base64_gzip.tmx --walls 'Tile Layer 1,Object group'
    plays tiled/sticker-knight/sandbox.tmx --walls ground
    plays ros/{depot,tb3_sandbox}.yaml
    plays ros/testmap.yaml --scale 10
    plays svg/home.svg --walls 'fill=#000000' --scale 0.1
}
