#!/usr/bin/env bats
# Scripted and free patrols, exposure, and sneaking past them.

load helpers

# A corridor 20 by 2, with an alcove above its middle.
corridor() {
    echo 'POLYGON((0 0,20 0,20 2,11 2,11 4,9 4,9 2,0 2,0 0))' >corridor.wkt
    map2poly --quiet corridor.wkt -o corridor.sk
}

# pose T: the x, y and heading of guard 0 at that time, from trace.csv.
pose() {
    awk -F, -v t="$1" '$4 == t && $5 == "guard" && $6 == 0 { printf "%.3f %.3f %.0f", $7, $8, $9 }' trace.csv
}

@test "a scripted guard starts on its first waypoint, waits, faces and goes round" {
    corridor
    printf 'x,y,wait,heading\n2,1,1,0\n10,1,2,90\n' >patrols.csv
    simulate corridor.sk patrols=patrols.csv --search scripted --hiders 0 --episodes 1 \
        --duration 20 --trace -o played.sk
    tablecat played.sk --table trace >trace.csv
    assert_equal "$(pose 0)" "2.000 1.000 0"
    assert_equal "$(pose 1)" "2.000 1.000 0"
    assert_equal "$(pose 2)" "6.000 1.000 0"
    assert_equal "$(pose 4.9)" "10.000 1.000 90"
    assert_equal "$(tablecat played.sk --table episodes | field guards)" 1
    laps=$(tablecat played.sk --table events | awk -F, '$6 == "goal" && $9 == 1 { print $5 }' | xargs)
    read -r first second third <<<"$laps"
    assert_near "$(awk "BEGIN { print $third - 2 * $second + $first }")" 0 1e-9
}

@test "the laps of a scripted patrol merge into one cycle of gaps" {
    head -n 5 "$ROOT/data/museum-patrols.csv" >round.csv
    printf 'team,agent,x,y,heading\nhider,0,32,16,180\n' >watcher.csv
    map2poly --radius 0.2 "$ROOT/data/museum.wkt" -o museum.sk
    simulate museum.sk patrols=round.csv starts=watcher.csv --search scripted --hide still --sight 2 \
        --hider-sight 20 --duration 40 --episodes 1 --trace | gaplabel --eyes hider --table observations >seen.csv
    run -0 gaplabel museum.sk observations=seen.csv --moves any --period 12.52 --table gaps
    assert_equal "$(field dt <<<"$output" | xargs)" "2.98 2.24 2.98"
}

@test "a guard that sees a hider chases it, checks, gives up and resumes" {
    printf 'x,y\n21,11\n21,21\n' >patrols.csv
    map2poly --radius 0.2 "$ROOT/data/museum.wkt" | hidespots |
        simulate - patrols=patrols.csv --search scripted --episodes 1 --duration 40 --table events >events.csv
    run awk -F, '$7 == "guard" && ($6 == "bark" || $12 == "waypoint") { printf "%s; ", $12 }' events.csv
    assert_output --regexp "^giving chase; .*checking the last known place; giving up; waypoint; waypoint"
}

@test "exposure gives each cell's share of ticks and longest wait" {
    corridor
    printf 'x,y,heading\n10,1,0\n' >patrols.csv
    simulate corridor.sk patrols=patrols.csv --search scripted --hiders 0 --episodes 1 --duration 20 \
        --sight 5 --exposure 1 --table exposure | cut -d, -f4- >standing.csv
    assert_equal "$(wc -l <standing.csv)" 45
    assert_equal "$(grep -c ',100,0,1$' standing.csv) $(grep -c ',0,20,1$' standing.csv)" "10 34"
    # All-round sight of 3 passes a cell 0.5 off its line in 2 * sqrt(8.75) / 4 = 1.48 s.
    printf 'x,y,wait\n0,1,0\n20,1,100\n' >patrols.csv
    simulate corridor.sk patrols=patrols.csv --search scripted --hiders 0 --episodes 1 --duration 20 \
        --sight 3 --fov 360 --exposure 1 --table exposure | grep ',5.5,0.5,' >passing.csv
    assert_near "$(cut -d, -f6 passing.csv)" 7.4 0.11
    assert_near "$(cut -d, -f7 passing.csv)" 17.88 0.021
}

@test "patrol leaves no blind spot, and no cell waiting as long as random guards do" {
    map2poly --radius 0.2 "$ROOT/data/warehouse.wkt" -o level.sk
    longest() {
        simulate level.sk --search "$1" --hiders 0 --episodes 1 --duration 160 --tick 0.04 --exposure 1.3 \
            --table exposure | field longest_unseen | sort -g | tail -n 1 | cut -d. -f1
    }
    assert [ $((3 * $(longest patrol))) -lt $((2 * $(longest random))) ]
}

sneak() {
    printf 'team,agent,x,y\nhider,0,1,1\n' >starts.csv
    printf 'x,y\n19,1\n' >goals.csv
    simulate corridor.sk patrols=patrols.csv starts=starts.csv goals=goals.csv --search scripted \
        --sight 4 --duration 20 --episodes 2 --table episodes "$@"
}

@test "sneak waits in an alcove for a guard to pass, and the episode ends at its goal" {
    corridor
    printf 'x,y,wait\n19,1,2\n1,1,0\n' >patrols.csv
    sneak --hide sneak >episodes.csv
    assert_equal "$(field reached_unseen <episodes.csv | xargs)" "1 1"
    assert_equal "$(field sightings <episodes.csv | xargs)" "0 0"
    assert_equal "$(field finished <episodes.csv | xargs)" "1 1"
    assert_near "$(field end_time <episodes.csv | head -n 1)" 6 1.5
}

@test "a level that cannot be sneaked says so, and a hider with no plan does not arrive" {
    corridor
    printf 'x,y,heading\n15,1,180\n' >patrols.csv
    sneak --hide sneak >episodes.csv 2>warnings
    assert_equal "$(field reached_unseen <episodes.csv | xargs)" "0 0"
    grep -q "finds no unseen route" warnings
    assert_equal "$(sneak --hide still | field reached_unseen | xargs)" "0 0"
}

@test "a sneak that sets off is never seen, whatever the guards do" {
    map2poly --radius 0.2 "$ROOT/data/museum.wkt" |
        simulate - starts="$ROOT/data/museum-starts.csv" goals="$ROOT/data/museum-goals.csv" \
            --search patrol --guards 5 --hide sneak --duration 32 --episodes 6 --trace-every 1 -o played.sk
    moved=$(tablecat played.sk --table trace | awk -F, '$5 == "hider" && $7 != 3 { print $3 }' | uniq | xargs)
    arrived=$(tablecat played.sk --table episodes | field reached_unseen | awk '$1 == 1 { print NR - 1 }' | xargs)
    assert_equal "$arrived" "$moved"
    assert [ "$(wc -w <<<"$arrived")" -ge 3 ]
}

@test "what a patrol or a sneak lacks is named" {
    corridor
    run -1 simulate corridor.sk --search scripted --hiders 0
    assert_output --partial '"patrols"'
    run -2 simulate corridor.sk --search random --hide sneak
    assert_output --partial 'use --search scripted or patrol'
    printf 'x,y\n19,1\n' >goals.csv
    run -1 simulate corridor.sk goals=goals.csv --search patrol --hide sneak
    assert_output --partial 'hider 0 has no row in "starts"'
    run -1 simulate corridor.sk --search random --hiders 0 --exposure 1e-6
    assert_output --partial 'use larger ones'
    run -0 simulate corridor.sk patrols=goals.csv --search scripted --guards 2 --hiders 0 --episodes 1
    assert_output --partial 'no rows for guard 1'
}

@test "a sneak does not cross the beam of a camera, however thin" {
    corridor
    printf 'team,agent,speed,sight,fov\nguard,0,0,9,0.5\n' >bodies.csv
    printf 'team,agent,x,y,heading\nhider,0,1,1,0\nguard,0,10.01,4,-90\n' >starts.csv
    printf 'x,y\n19,1\n' >goals.csv
    printf 'x,y\n10.01,4\n' >patrols.csv
    simulate corridor.sk bodies=bodies.csv starts=starts.csv goals=goals.csv patrols=patrols.csv \
        --search scripted --hide sneak --hider-speed 0.05 --duration 200 --tick 0.05 --episodes 1 \
        --table episodes >episodes.csv
    assert_equal "$(field sightings <episodes.csv)" 0
}
