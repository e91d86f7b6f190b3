#!/usr/bin/env bats
# --search planner and --hide wary.
load helpers
load tables

setup() {
    common_setup
    map2poly "$ROOT/data/dockyard.wkt" | hidespots >level.sk
}

@test "they need spots but no road map, and give equal bytes on any number of threads" {
    play=(simulate --search planner --hide wary --episodes 3 --duration 5)
    diff <("${play[@]}" level.sk --threads 1) <("${play[@]}" level.sk --threads 3)
    assert_equal "$("${play[@]}" level.sk --table episodes | wc -l)" 4
    map2poly "$ROOT/data/dockyard.wkt" >bare.sk
    refuses 1 hidespots simulate bare.sk --search planner --hide still
}

@test "they play with any teams, in mixed squads and across separate regions" {
    echo 'MULTIPOLYGON(((0 0,9 0,9 6,0 6,0 0)),((9 6,15 6,15 12,9 12,9 6)))' >two.wkt
    map2poly --keep all two.wkt | hidespots |
        simulate --search planner,planner+random --hide wary --guards 2,6 --hiders 0,1,3 \
            --fov 90,360 --episodes 2 --duration 2 --table episodes >episodes.csv
    assert_equal "$(wc -l <episodes.csv)" 49
}

@test "occupancy needs only walls, finds still hiders, and shows its belief on cells" {
    map2poly "$ROOT/data/dockyard.wkt" |
        simulate --search occupancy --hide still --hiders 4 --rules eliminate --episodes 1 --trace >played.sk
    assert_equal "$(tablecat played.sk --table episodes | field caught)" 4
    assert_equal "$(tablecat played.sk --table overlay_items | field shape | sort -u)" cell
    assert_equal "$(tablecat played.sk --table overlays | field value | sort -g | tail -n 1)" 1
}
