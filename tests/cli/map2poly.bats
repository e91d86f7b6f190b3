#!/usr/bin/env bats
# map2poly: layers, regions, repair, naming and bad input. formats.bats has each format.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load tables
load levels

ROOM='POLYGON ((0 0, 10 0, 10 6, 0 6, 0 0), (4 2, 6 2, 6 4, 4 4, 4 2))'
TWO='MULTIPOLYGON (((0 0, 2 0, 2 2, 0 2, 0 0)), ((5 0, 9 0, 9 4, 5 4, 5 0)))'

@test "both layers are written, and the radius shrinks only the walk layer" {
    echo "$ROOM" >room.wkt
    run map2poly room.wkt --scale 2 --radius 1 --table maps
    assert_line --index 0 map,area,sight_area,regions,holes,xmin,ymin,xmax,ymax,y_axis
    assert_line --index 1 room,144,224,1,1,0,0,20,12,up
    run map2poly room.wkt --radius 0.1 --table vertices
    assert_line room,sight,0,0,2,10,6
    assert_line room,walk,0,1,1,3.9,4.1
}

@test "a level gives the same rows however it is written" {
    map2poly --table vertices <<<"$ROOM" >expected
    map2poly --table vertices <<<'polygon((10 6,10 3,10 0,10 0,0 0,0 6,10 6),(6 4,6 2,4 2,4 4,6 4))' | diff - expected
    printf '0,6,10,6,10,0,0,0\r\n6,2,6,4,4,4,4,2,,\r\n' | map2poly --table vertices | diff - expected
    printf '"0","6","10","6","10","0","0","0"\n6,2,6,4,4,4,4,2\n' | map2poly --format rings --table vertices | diff - expected
    printf '0;6;10,0;6;10;0;0;0\n6;2;6;4;4;4;4;2\n' | map2poly --table vertices | diff - expected
    printf '10, 6\nsquare: 5, 3, 3\n' | map2poly --table vertices | diff - expected
    printf '%s\n' .......... .......... ....##.... ....##.... .......... .......... |
        map2poly --table vertices | diff - expected
    gzip <<<"$ROOM" | map2poly --table vertices | diff - expected
    iconv -t UTF-16 <<<"$ROOM" | map2poly --table vertices | diff - expected
    printf '\xef\xbb\xbf%s' "$ROOM" | map2poly --table vertices | diff - expected
}

@test "decimal points in line leave no straight vertex, but a point of contact stays" {
    run map2poly --table vertices <<<'POLYGON ((0.1 0.1, 0.3 0.7, 0.4 1, 0 1, 0.1 0.1))'
    assert_equal "$(grep -c walk <<<"$output")" 3
    run map2poly --scale 0.1 --table vertices <<<'POLYGON ((0 0, 9 3, 0 9, 0 0), (3 1, 3 3, 2 3, 3 1))'
    assert_equal "$(grep -c 'walk.*,0.3,0.1$' <<<"$output")" 2
}

@test "a corner that misses a wall only by rounding touches it" {
    echo 'POLYGON ((0.1 0.1, 0.7 1.9, -2 1.9, 0.1 0.1), (0.3 0.7, 0 1, 0 0.8, 0.3 0.7))' >near.wkt
    assert_equal "$(measure holes near.wkt)" 0
}

@test "the largest region is kept and the rest reported; --keep chooses" {
    echo "$TWO" >two.wkt
    run --separate-stderr map2poly two.wkt --table maps
    assert_line two,16,16,1,0,5,0,9,4,up
    [[ $stderr == *"dropped 1 of 2 walkable regions, with an area of 4 out of 20"* ]]
    assert_equal "$(measure regions two.wkt --keep all)" 2
    assert_equal "$(measure sight_area two.wkt --keep 3,3 --scale 2 --radius 0.5)" 16
    refuses 1 "--keep 3,3 is in a wall" map2poly two.wkt --keep 3,3
    refuses 1 "within the radius" map2poly two.wkt --keep 0.1,1 --radius 0.5
    refuses 2 "give largest, all, or a point" map2poly two.wkt --keep biggest
}

@test "repairs are reported" {
    run --separate-stderr map2poly "$FIXTURES/broken.wkt"
    [[ $stderr == *"repaired polygon 1: self-intersection at"* ]]
    run --separate-stderr map2poly "$FIXTURES/mixed.wkt"
    [[ $stderr == *"repaired 1 ring that did not end"*"merged polygons"* ]]
    run --separate-stderr map2poly <<<"$ROOM"
    assert_equal "$stderr" ""
}

@test "a flaw among many holes is found too" {
    local x holes=
    for x in {1..20}; do holes+=", ($x 1, $x.5 1, $x.5 2, $x 2, $x 1)"; done
    with() { echo "POLYGON ((0 0, 30 0, 30 10, 0 10, 0 0) $holes, $1)"; }
    assert_equal "$(with '(40 1, 41 1, 41 2, 40 1)' | measure area)" 290
    assert_equal "$(with '(1 4, 5 4, 5 8, 1 8, 1 4), (2 5, 3 5, 3 6, 2 5)' | measure area)" 274
    assert_equal "$(with '(0 5, 15 4, 30 5, 15 6, 0 5)' | measure regions --keep all)" 2
    assert_equal "$(with '(1 4, 5 4, 5 8, 1 8, 1 4, 2 6, 3 5, 1 4)' | measure regions --keep all)" 2
}

@test "maps are named after their files, or by --name" {
    mkdir other
    echo "$ROOM" | tee a.b.wkt other/a.b.txt | gzip >c.wkt.gz
    assert_equal "$(measure map a.b.wkt c.wkt.gz | xargs)" "a.b c"
    assert_equal "$(measure map a.b.wkt --name hall)" hall
    assert_equal "$(measure map a.b.wkt c.wkt.gz --map c)" c
    refuses 1 'another level is named "a.b"' map2poly a.b.wkt other/a.b.txt
    refuses 2 "one level file" map2poly a.b.wkt c.wkt.gz --name hall
}

@test "specks go, but not those that are part of a wall" {
    printf '%s\n' '#.........' '.#........' '....#..##.' '.......##.' '..........' >specks.txt
    run --separate-stderr map2poly specks.txt --min-area 4 --table maps
    assert_line specks,44,44,1,1,0,0,10,5,down
    [[ $stderr == *"dropped 1 obstacle and 0 regions"* ]]
    assert_equal "$(measure holes specks.txt --min-area 4.1)" 0
    refuses 1 "no region is as large as --min-area" map2poly specks.txt --min-area 100
}

@test "bad input names its cause" {
    bad() { printf '%b' "$3" >"$1" && refuses 1 "$2" map2poly "$1"; }
    bad a.wkt "a.wkt: the file is empty" ' \n'
    bad a.wkt "a.wkt:2: expected a finite number, but the file ends" 'POLYGON ((0 0,\n 1'
    bad a.wkt 'a.wkt:1: expected a finite number, but found "NaN"' 'POLYGON ((0 0, NaN 1, 1 1, 0 0))'
    bad a.wkt 'but found "1e999"' 'POLYGON ((0 0, 1e999 1, 1 1, 0 0))'
    bad a.wkt "beyond the limit" 'POLYGON ((0 0, 1e16 1, 1 1, 0 0))'
    bad a.wkt "no free space" 'POLYGON ((0 0, 1 1, 2 2, 0 0))'
    bad a.wkt "no free space" 'POLYGON EMPTY'
    bad a.wkt "no POLYGON" 'LINESTRING (0 0, 1 1)'
    bad a.wkt 'but found "junk"' "$ROOM junk"
    bad a.wkt "zero byte" "$ROOM\0"
    bad a.map "ends after 1 of its 2 rows" 'type octile\nheight 2\nwidth 2\nmap\n..\n'
    bad a.map "a.map:6: this row has 1 cells" 'type octile\nheight 2\nwidth 2\nmap\n..\n.\n'
    bad a.map "the header has no width" 'height 2\nmap\n................\n................\n'
    bad a.map "more rows than" 'type octile\nheight 1\nwidth 2\nmap\n..\n..\n'
    bad a.map "'x' is no terrain" 'type octile\nheight 1\nwidth 2\nmap\n.x\n'
    bad a.map "no free space" 'type octile\nheight 1\nwidth 2\nmap\n@@\n'
    bad a.polygons "a.polygons:2: expected square, rectangle" '9, 9\nhexagon: 1, 1, 1\n'
    bad a.csv "a y to go with the last x" '0,0,5,0,5,5,0\n'
    bad a.csv 'but found "#REF!"' '#REF!,0,5,0,5,5\n1,1,2,1,2,2\n'
    bad a.txt "not a level in any known format" 'Dear all,\nhere is the level.\n'
    bad a.txt "a.txt:2: this row has 2 cells" '###\n#.\n'
    bad a.sk "a dataset already" '#skulk 1\n#end\n'
    gzip <<<"$ROOM" | head -c 30 >cut.gz
    refuses 1 "cut or damaged" map2poly cut.gz
    refuses 1 "No such file" map2poly absent.wkt
    refuses 1 "is a folder" map2poly .
    refuses 1 "did an earlier command fail" map2poly - </dev/null
}

@test "flags out of range, and a radius that closes the level, are refused" {
    echo "$ROOM" >room.wkt
    refuses 2 "--scale" map2poly room.wkt --scale 0
    refuses 2 "--radius" map2poly room.wkt --radius -1
    refuses 2 "--radius" map2poly room.wkt --radius nan
    refuses 1 "change --scale" map2poly room.wkt --scale 1e300
    refuses 1 "--radius 2 closes up the whole level" map2poly room.wkt --radius 2
}

@test "one bad file among several leaves the old output whole" {
    echo "$ROOM" >room.wkt
    echo 'POLYGON ((' >cut.wkt
    map2poly room.wkt -o out.sk
    cp out.sk before.sk
    refuses 1 cut.wkt map2poly room.wkt cut.wkt --scale 2 -o out.sk
    cmp out.sk before.sk
}

@test "the search paper's levels have Table I's areas" {
    needs_shared
    local map sight walk holes paper
    while IFS=, read -r map sight walk holes paper _; do
        map2poly --quiet --radius 0.212 "$SHARED/search-paper/$map.wkt" --table maps >row
        assert_near "$(field area <row)" "$paper" "$((paper * 5))e-3"
        assert_near "$(field area <row)" "$walk" 0.051
        assert_near "$(field sight_area <row)" "$sight" 0.051
        assert_equal "$(field holes <row)" "$holes"
    done < <(tail -n +2 "$SHARED/search-paper/expected.csv")
}

@test "MovingAI's and Medusa's levels have their reference areas" {
    needs_shared
    local map area regions largest holes
    while IFS=, read -r map area regions largest holes; do
        assert_regions "$area" "$regions" "$largest" "$holes" "$SHARED/movingai/$map.map"
    done < <(tail -n +2 "$SHARED/movingai/expected.csv")
    while IFS=, read -r map area _; do
        assert_equal "$(measure area "$SHARED/medusa/$map.polygons")" "$area"
    done < <(tail -n +2 "$SHARED/medusa/expected.csv")
}

@test "the awkward shapes have their areas and regions" {
    needs_shared
    local shape kind radius expected
    while IFS=, read -r shape kind _ _ _ _ radius expected; do
        set -- "$SHARED/geometry/$shape.wkt" --keep all --radius "$radius"
        if [ "$expected" = 0 ]; then
            refuses 1 "closes up" map2poly "$@"
        else
            assert_near "$(measure "$kind" "$@")" "$expected" 1e-9
        fi
    done < <(grep -E ',(area|regions),' "$SHARED/geometry/queries.csv")
}

@test "a ring that runs along itself is repaired into layers that can be triangulated" {
    map2poly --quiet --keep all "$FIXTURES"/{retraced,sliver,crowded}.csv | isovist --quiet --at 5,5 --table isovists >seen
    assert_equal "$(wc -l <seen)" 4
    map2poly --quiet --keep all --smooth 1 "$FIXTURES/pinched.csv" |
        isovist --quiet --at 5,5 --table isovists >seen
    assert_equal "$(wc -l <seen)" 2
}

@test "details that are too fine for the rounding of far coordinates are refused" {
    local file
    for file in stray.geojson folded.geojson; do
        refuses 1 'stray point far away' map2poly --keep all --low-walls '*e' "$FIXTURES/$file"
    done
    for file in far.yaml far_parted.yaml; do
        refuses 1 'too coarse for its details' map2poly --keep all "$FIXTURES/$file"
    done
    refuses 1 'move its origin' map2poly --radius 0.25 <<<'POLYGON ((0 1e14, 5 1e14, 0 100000000000005, 0 1e14))'
}
