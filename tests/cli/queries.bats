#!/usr/bin/env bats
# isovist and findpath.

load helpers

room() {
    echo 'POLYGON((0 0,12 0,12 10,0 10,0 0),(4 3,4 8,8 8,8 3,4 3))' >room.wkt
    map2poly --quiet "$@" room.wkt
}

@test "every sight, path and isovist query of the reference geometry" {
    needs_shared
    local checked=0
    while IFS=, read -r name kind x1 y1 x2 y2 _ expected; do
        [[ $kind =~ ^(sees|path_length|isovist_area)$ ]] || continue
        map2poly --quiet --keep all "$SHARED/geometry/$name.wkt" -o level.sk
        case $kind in
        sees) found=$(isovist level.sk --from "$x1,$y1" --to "$x2,$y2" --table sightlines | field visible) ;;
        path_length) found=$(findpath level.sk --from "$x1,$y1" --to "$x2,$y2" --table paths | field length) ;;
        isovist_area) found=$(isovist level.sk --at "$x1,$y1" --table isovists | field area) ;;
        esac
        echo "$name $kind $x1,$y1 $x2,$y2"
        if [ "$expected" = none ]; then assert_equal "$found" ""; else assert_near "$found" "$expected" 1e-8; fi
        checked=$((checked + 1))
    done <"$SHARED/geometry/queries.csv"
    assert [ "$checked" -ge 24 ]
}

@test "every reference path on the MovingAI maps has Polyanya's length" {
    needs_shared
    for paths in "$SHARED"/movingai/*-paths.csv; do
        map2poly --quiet --keep all "${paths%-paths.csv}.map" |
            findpath - pairs="$paths" --table paths | field length >found
        assert_equal "$(wc -l <found)" "$(field length <"$paths" | wc -l)"
        run awk '$1 - $2 > 1e-8 || $2 - $1 > 1e-8 || NF != 2' <(field length <"$paths" | paste - found)
        assert_output ""
    done
}

@test "a path lists its ends and the corners where it turns" {
    room | findpath --from 2,4 --to 10,4 --table waypoints >found
    assert_equal "$(cut -d, -f4,5 found | xargs)" "x,y 2,4 4,3 8,3 10,4"
}

@test "paths keep to the walk layer, and sight to the sight layer" {
    room --radius 1 -o room.sk
    assert_equal "$(findpath room.sk --from 3,2 --to 9,2 --table paths | field length)" 6
    assert_near "$(findpath room.sk --from 3,3 --to 9,3 --table paths | field length)" 8 1e-12
    assert_equal "$(isovist room.sk --from 3,3 --to 9,3 --table sightlines | field visible)" 1
}

@test "a point in a wall is reported for its row, and the others are answered" {
    room -o room.sk
    printf 'x1,y1,x2,y2\n1,1,1,5\n6,6,1,1\n1,1,99,1\n' >pairs.csv
    run --separate-stderr findpath room.sk pairs=pairs.csv --table paths
    assert_success
    assert_line "room,0,4,"
    assert_line "room,1,,the first point is in a wall"
    assert_line "room,2,,the second point is in a wall"
    run isovist room.sk pairs=pairs.csv --table sightlines
    assert_success
    assert_line "room,0,1,"
    assert_line "room,1,0,the first point is in a wall"
    assert_output --partial "pairs.csv:3: pair 1: the first point is in a wall"
    printf 'x,y\n6,6\n4,4\n' >points.csv
    run isovist room.sk points=points.csv --table isovists
    assert_success
    assert_line "room,0,,,6,6,the point is in a wall"
    assert_line "room,1,40,28,4,4,"
}

@test "range and cone limit polygons and lines of sight" {
    room -o room.sk
    assert_near "$(isovist room.sk --at 2,2 --sight 1 --fov 90 --table isovists | field area)" 0.7853981634 1e-9
    printf 'x,y,heading\n1,1,225\n1,1,\n' >points.csv
    run isovist room.sk points=points.csv --fov 90 --heading 135 --table isovists
    assert_line "room,0,1,4,1,1,"
    assert_line "room,1,9,20,1,1,"
    sees() { isovist room.sk --from 1,1 --to 4,1 --table sightlines "$@" | field visible; }
    assert_equal "$(sees --sight 3) $(sees --sight 2.9) $(sees --sight 25%)" "1 0 1"
    assert_equal "$(sees --fov 90 --heading 45) $(sees --fov 90 --heading 46)" "1 0"
}

@test "a grid looks from each free cell centre, the same on any number of threads" {
    room -o room.sk
    assert_equal "$(isovist room.sk --grid 1 --table isovists | field area | wc -l)" 100
    isovist room.sk --grid 0.25 --threads 1 -o one.sk
    isovist room.sk --grid 0.25 --threads 3 -o three.sk
    cmp one.sk three.sk
    assert_equal "$(isovist room.sk --grid 1 --outlines no --table outlines)" "map,point,seq,x,y"
}

@test "missing queries and clashing flags are named" {
    room -o room.sk
    run -1 isovist room.sk
    assert_output --partial '--at X,Y'
    run -1 findpath room.sk
    assert_output --partial 'no table "pairs"'
    run -2 findpath room.sk --from 1,1
    assert_output --partial '--from and --to go together'
    run -1 isovist room.sk --grid 1e-9
    assert_output --partial 'use larger cells'
}
