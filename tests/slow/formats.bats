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

@test "random SVG drawings block what rsvg-convert paints" {
    python3 "$ROOT/tests/support/drawings.py" svg 0 200
}

@test "random Tiled maps block what tmxrasterizer paints" {
    python3 "$ROOT/tests/support/drawings.py" tiled 0 100
}

# converted FILE: runs the command that map2poly offers for the file.
converted() {
    map2poly "$1" 2>refusal && return 1
    tail -n 1 refusal | sh
}

@test "the offered commands convert DXF, Shapefile, GeoPackage and KML" {
    converted "$FIXTURES/room.dxf"
    assert_near "$(measure area room.geojson)" 58.41 1e-9
    ogr2ogr -t_srs EPSG:4326 'my site.shp' "$FIXTURES/hall.geojsonl"
    ogr2ogr -t_srs EPSG:32654 utm.gpkg "$FIXTURES/hall.geojsonl"
    ogr2ogr -f KML earth.kml "$FIXTURES/hall.geojsonl"
    local file
    for file in 'my site.shp' utm.gpkg earth.kml; do
        converted "$file"
        assert_near "$(measure area "${file%.*}.geojson")" 753.3139 0.5 # UTM has its own scale
    done
}

@test "the layers of a GeoPackage keep their names" {
    printf '%s\n' WKT,id '"POLYGON ((0 0,500 0,500 100,0 100,0 0))",1' >floor.csv
    printf '%s\n' WKT,id '"POLYGON ((10 10,20 10,20 20,10 20,10 10))",1' >walls.csv
    ogr2ogr plan.gpkg floor.csv
    ogr2ogr -update plan.gpkg walls.csv
    converted plan.gpkg
    assert_equal "$(measure area plan.geojson)" 49900
}
