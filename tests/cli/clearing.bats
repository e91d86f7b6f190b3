#!/usr/bin/env bats
# --clearing and --search sweep. tests/unit/clearing.c checks the proof against real evaders.
load helpers
load pipelines

setup() {
    common_setup
    small_levels
    map2poly yard.wkt --radius 0.2 -o yard.sk
}

table() {
    printf '%s\n' "${@:2}" >"$1.csv"
}

# watch WKT [ARGUMENT...]: the floor that a camera at (1, 5) clears, and when it has cleared all.
watch() {
    echo "$1" | map2poly - -o watched.sk
    table bodies team,agent,speed guard,0,0
    table starts team,agent,x,y,heading guard,0,1,5,0 "${HIDER:-hider,0,1,6,0}"
    simulate watched.sk bodies=bodies.csv starts=starts.csv --search wander --hide still --fov 360 \
        --sight 30 --clearing 1 --duration 1 --episodes 1 --quiet "${@:2}" --table episodes >row.csv
    echo "$(field cleared_pct <row.csv),$(field cleared_time <row.csv)"
}

# sweep LEVEL [ARGUMENT...]: prints cleared_pct, and on stderr the advice.
sweep() {
    simulate "$1" --search sweep --hiders 0 --sight 7 --fov 360 --episodes 1 "${@:2}" --table episodes |
        field cleared_pct
}

ROOM='(0 0, 10 0, 10 10, 0 10, 0 0)'

@test "a room in plain view is cleared at once, but not with the thinnest pillar in it" {
    assert_equal "$(watch "POLYGON($ROOM)")" 100,0
    assert_regex "$(watch "POLYGON($ROOM, (5.2 5.2, 5.201 5.2, 5.201 5.201, 5.2 5.2))")" '^[0-9]{2}(\.[0-9]+)?,$'
}

@test "a crack between the centres of cells, and the corners that a fan of rays cuts off, stay dirty" {
    assert_regex "$(watch 'POLYGON((0 0, 10 0, 10 10, 8.11 10, 8.11 13, 8.1 13, 8.1 10, 0 10, 0 0))')" '^99.*,$'
    assert_regex "$(watch "POLYGON($ROOM)" --rays 16)" '^[0-9]{2}(\.[0-9]+)?,$'
}

@test "a bush smaller than a cell stays dirty" {
    table zones zone,visibility 0,0
    table zone_points zone,seq,x,y 0,0,7.1,7.1 0,1,7.2,7.1 0,2,7.2,7.2
    assert_equal "$(watch "POLYGON($ROOM)" zones=zones.csv zone_points=zone_points.csv)" 99,
    assert_equal "$(watch "POLYGON($ROOM)" zones=zones.csv zone_points=zone_points.csv --close 10)" 100,0
}

@test "a door that the hider in play holds open proves nothing about another" {
    table doors door,x1,y1,x2,y2 0,5.5,0,5.5,10
    assert_equal "$(HIDER=hider,0,6,5,0 watch "POLYGON($ROOM)" doors=doors.csv)" 50,
}

@test "--miss and cells that are too small are refused" {
    run -2 simulate yard.sk --search sweep --hide still --miss 0.1
    assert_output --partial "leave --miss out"
    run ! simulate yard.sk --search wander --hide still --clearing 1 --miss 0.1
    assert_output --partial "leave --miss out"
    run -1 simulate yard.sk --search wander --hide still --clearing 0.001
    assert_output --partial "use larger ones"
}

@test "a team that is too small is told a size that does it" {
    run -0 sweep yard.sk --guards 1
    assert_output --partial "--guards 2 clears it all"
    refute_line 100
    run -0 sweep yard.sk --guards 2
    assert_line 100
    refute_output --partial warning
    run -0 sweep yard.sk --guards 2 --duration 3
    assert_output --regexp "the sweep takes about [0-9]+ s"
}

@test "a camera that holds a ring stands in for a guard" {
    table bodies team,agent,speed,fov guard,0,, guard,1,0,100
    table starts team,agent,x,y,heading guard,1,0.1,0.1,45
    run -0 sweep yard.sk bodies=bodies.csv starts=starts.csv --sight 9
    assert_line 100
}

@test "unequal guards with cones sweep past doors" {
    table bodies team,agent,speed,sight,fov guard,0,2,9,90 guard,1,5,6,140 guard,2,3,7,60 guard,3,4,8,120
    table doors door,x1,y1,x2,y2 0,8,0,8,5 1,11,8,16,8
    run -0 sweep yard.sk bodies=bodies.csv doors=doors.csv
    assert_line 100
}

@test "floor that is walled off is named" {
    echo 'MULTIPOLYGON(((0 0, 9 0, 9 9, 0 9, 0 0)), ((10 0, 12 0, 12 2, 10 2, 10 0)))' |
        map2poly - --keep all -o two.sk
    table starts team,agent,x,y guard,0,1,1
    run -0 sweep two.sk starts=starts.csv --guards 1
    assert_output --regexp 'no sweep can clear the floor at \(1[01]'
}

@test "every hider is seen by the cleared_time, and the trace shows the dirt go" {
    skeletonize yard.sk | segmentize | hidespots -o level.sk
    simulate level.sk --search sweep --guards 2 --sight 7 --fov 360 --hide evader,wary --rules catch --reach 0.001 \
        --duration 40 --episodes 5 --table episodes >rows.csv
    paste <(field first_sight <rows.csv) <(field cleared_time <rows.csv) | awk 'NF != 2 || $1 > $2 { exit 1 }'
    simulate yard.sk --search sweep --guards 2 --sight 7 --fov 360 --hiders 0 --duration 40 --episode 0 \
        --trace --table overlays >dirt.csv
    paste <(field item <dirt.csv) <(field value <dirt.csv) |
        awk '{ last[$1] = $2 } END { for (i in last) { cells++; left += last[i] }; exit !(cells > 500 && left == 0) }'
}

@test "the guards study says how many make sure that nobody is there" {
    run -0 study guards MAPS=yard.wkt GUARDS=1,2 WITHIN=60 SIMULATE='--duration 5 --sight 7 --fov 360 --miss 0.1'
    assert_output --regexp "yard: 2 guards make sure that nobody is there, in [0-9]+ s"
}
