#!/usr/bin/env bats
load helpers
load tables

setup() {
    common_setup
    two_rooms >rooms.sk
    {
        stream episodes map,run,episode a,r,0 a,r,1 a,s,0 a,s,1 b,r,0 b,r,1
        stream events map,run,episode,seq,t,kind,team,agent a,r,0,0,0,lost,guard,0 a,s,0,0,0,lost,guard,0
        stream provenance map,output,run a,episodes,r a,episodes,s b,episodes,r
    } >study.sk
}

@test "--list counts each map's rows in each table" {
    run tablecat --list rooms.sk <(stream spots map,x,y)
    assert_output $'table,map,rows\nvertices,cell,8\nvertices,room,8\nskeleton,cell,1\nskeleton,room,1\nspots,,0'
}

@test "--only and --table do not compare the tables that they leave out" {
    stream skeleton map,x1,y1,x2,y2 room,0,0,1,1 >other.sk
    tablecat rooms.sk other.sk study.sk --only episodes,events,provenance | cmp - <(tablecat study.sk)
    assert_equal "$(tablecat rooms.sk other.sk study.sk --table episodes | wc -l)" 7
    refuses 1 'no table "episode"' tablecat study.sk --only episode
}

@test "--complete passes only when every run has every episode" {
    tablecat study.sk --complete 2 | cmp - <(tablecat study.sk)
    refuses 1 '3 of 3 runs are incomplete: map "a", run r has 2 of 3 episodes, and the first missing is 2' \
        tablecat study.sk --complete 3 -o merged.db
    [ ! -e merged.db ]
    refuses 1 'run t has 1 of 2 episodes, and the first missing is 0' \
        tablecat study.sk <(stream episodes map,run,episode a,t,1 a,t,2) --complete 2
    refuses 1 'run u has 0 of 2' tablecat study.sk <(stream provenance map,output,run a,episodes,u) --complete 2
    refuses 1 "there are no episodes" tablecat rooms.sk --complete 2
    tablecat study.sk -o study.db
    tablecat --db study.db --complete 2
    refuses 1 "incomplete" tablecat --db study.db --complete 3
}

@test "--drop-run removes a run's results and provenance, and nothing else" {
    tablecat study.sk rooms.sk -o study.db
    tablecat study.db --drop-run r >dropped.sk
    assert_equal "$(grep -E '^[ab],' dropped.sk | cut -d, -f1-3 | xargs)" "a,s,0 a,s,1 a,s,0 a,episodes,s"
    refuses 1 'there is no run "typo"' tablecat --db study.db --drop-run r,typo
    tablecat --db study.db --drop-run r --map b
    assert_equal "$(sqlite3 study.db 'SELECT count(*) FROM episodes')" 4
    tablecat --db study.db --drop-run r
    tablecat study.db | cmp - dropped.sk
}

@test "WKT for levels, lines, points, paths and tiles" {
    stream vertices map,layer,region,ring,x,y m,sight,0,0,{0\,0,0\,9,9\,0} m,sight,0,1,{1\,1,2\,1,1\,2} \
        m,sight,1,0,{20\,0,21\,0,20\,1} m,walk,0,0,{5\,0,6\,0,5\,1} >level.sk
    tablecat level.sk -o level.wkt
    assert_equal "$(cat level.wkt)" "MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0), (1 1, 1 2, 2 1, 1 1)), ((20 0, 21 0, 20 1, 20 0)))"
    assert_equal "$(tablecat level.sk --format wkt --layer walk)" "MULTIPOLYGON (((5 0, 6 0, 5 1, 5 0)))"
    run tablecat rooms.sk --table skeleton --format wkt-csv
    assert_output $'map,edge,wkt\ncell,0,"LINESTRING (1 2, 3 2)"\nroom,0,"LINESTRING (3 3, 7 3)"'
    run tablecat --table waypoints --format wkt < <(stream waypoints map,pair,x,y m,0,0,0 m,0,1,1 m,0,2,0 m,1,5,5)
    assert_output $'LINESTRING (0 0, 1 1, 2 0)\nPOINT (5 5)'
    {
        stream gaps map,gap,t1,t2,dt,dt_min,tiles,cell m,0,0,1,1,1,1,1 m,1,0,1,1,1,1,2
        stream tiles map,gap,col,row,la,lb,wait m,1,1,3,0,0,0
        stream steps map,gap,route,t,col,row m,1,0,0,1,3 m,1,0,1,2,3
    } >gaps.sk
    assert_equal "$(tablecat gaps.sk --table tiles --format wkt)" "POLYGON ((2 6, 4 6, 4 8, 2 8, 2 6))"
    assert_equal "$(tablecat gaps.sk --table steps --format wkt)" "LINESTRING (3 7, 5 7)"
    refuses 1 'table "episodes" has no coordinates' tablecat study.sk --table episodes --format wkt
}

@test "GeoJSON has each row's other columns as properties" {
    stream cameras map,x,y,name,cost '"a""\",1,2,007,5' 'b,,,,' | tablecat --table cameras -o cameras.geojson
    run python3 -c 'import json
for feature in json.load(open("cameras.geojson"))["features"]:
    print(*feature["properties"].values(), feature["geometry"])'
    assert_output "a\"\\ 007 5 {'type': 'Point', 'coordinates': [1, 2]}
b None None None"
}

@test "a level written as WKT or GeoJSON reads back as the same level" {
    map2poly "$ROOT/data/museum.wkt" -o museum.sk
    mkdir out
    for format in wkt geojson; do
        tablecat museum.sk -o out/museum.$format
        map2poly out/museum.$format --table vertices | cmp - <(tablecat museum.sk --table vertices)
    done
}
