#!/usr/bin/env bats
# --search planner and occupancy, and --hide wary, evader, lurker and runner.
load helpers
load tables

setup() {
    common_setup
    map2poly "$ROOT/data/dockyard.wkt" | hidespots >level.sk
}

@test "they need spots but no road map, and give equal bytes on any number of threads" {
    play=(simulate --search planner --hide "wary,evader" --episodes 3 --duration 5)
    diff <("${play[@]}" level.sk --threads 1) <("${play[@]}" level.sk --threads 3)
    assert_equal "$("${play[@]}" level.sk --table episodes | wc -l)" 7
    map2poly "$ROOT/data/dockyard.wkt" >bare.sk
    refuses 1 hidespots simulate bare.sk --search planner --hide still
}

@test "they play with any teams, in mixed squads and across separate regions" {
    echo 'MULTIPOLYGON(((0 0,9 0,9 6,0 6,0 0)),((9 6,15 6,15 12,9 12,9 6)))' >two.wkt
    map2poly --keep all two.wkt | hidespots |
        simulate --search planner,planner+occupancy --hide wary,evader,lurker,runner --guards 2,6 --hiders 0,1,6 \
            --fov 90,360 --episodes 1 --duration 2 --table episodes >episodes.csv
    assert_equal "$(wc -l <episodes.csv)" 97
}

@test "occupancy needs only walls, finds still hiders, and shows its belief on cells" {
    map2poly "$ROOT/data/dockyard.wkt" |
        simulate --search occupancy --hide still --hiders 4 --rules eliminate --episodes 1 --trace >played.sk
    assert_equal "$(tablecat played.sk --table episodes | field caught)" 4
    assert_equal "$(tablecat played.sk --table overlay_items | field shape | sort -u)" cell
    assert_equal "$(tablecat played.sk --table overlays | field value | sort -g | tail -n 1)" 1
}

@test "--pen no keeps the planner from setting a trap, and the revision is recorded" {
    play=(simulate level.sk --search planner --episodes 1 --duration 60)
    "${play[@]}" >penned.sk
    assert_equal "$(tablecat penned.sk --table episodes | field search_revision)" 2
    run -0 tablecat penned.sk --table events
    assert_output --partial "closing the trap"
    run -0 "${play[@]}" --pen no --table events
    refute_output --partial "closing the trap"
}

# A hall of 20 by 6 with a door across it at x = 14.
hall() {
    echo 'POLYGON((0 0,20 0,20 6,0 6,0 0))' >hall.wkt
    map2poly hall.wkt | hidespots >hall.sk
    printf 'door,x1,y1,x2,y2,key\n0,14,0,14,6,%s\n' "$1" >doors.csv
}

@test "the planner's belief passes a locked door only if the hider can have got the key" {
    printf 'team,agent,x,y,heading\nguard,0,9,3,0\nhider,0,10,3,0\n' >starts.csv
    hall gold
    farthest_belief() {
        printf 'hider,seq,x,y,key\n0,0,%s,1,gold\n0,1,19,5,\n' "$1" >stops.csv
        simulate hall.sk doors=doors.csv stops=stops.csv starts=starts.csv --search planner --hide runner --guards 1 \
            --speed 0.5 --hider-speed 8 --sight 2 --episodes 1 --duration 20 --trace --quiet -o played.db
        sqlite3 played.db "SELECT max(x) > 14.5 FROM overlays JOIN overlay_items USING (overlay, item)
            WHERE overlay = 'belief' AND value > 0"
        rm played.db
    }
    assert_equal "$(farthest_belief 17)" 0
    assert_equal "$(farthest_belief 9)" 1
}

@test "the planner catches hiders behind a door and in a small bush, one after another" {
    hall ""
    printf 'zone,visibility\n0,0\n' >zones.csv
    printf 'zone,seq,x,y\n0,0,7,4\n0,1,7.3,4\n0,2,7.3,4.3\n0,3,7,4.3\n' >points.csv
    printf 'team,agent,x,y\nguard,0,1,1\nhider,0,7.1,4.1\nhider,1,14.1,5.9\nhider,2,19,1\n' >starts.csv
    simulate hall.sk doors=doors.csv zones=zones.csv zone_points=points.csv starts=starts.csv --search planner \
        --hide still --guards 1 --hiders 3 --rules catch --sight 8 --episodes 3 --duration 60 \
        --table episodes >episodes.csv
    assert_equal "$(field caught <episodes.csv | sort -u)" 3
}
