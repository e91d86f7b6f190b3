#!/usr/bin/env bats
# Nothing is lost, mixed with what is older, or ignored in silence.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load tables

setup() {
    common_setup
    echo 'POLYGON((0 0,12 0,12 8,0 8,0 0),(4 3,8 3,8 5,4 5,4 3))' >a.wkt
    echo 'POLYGON((0 0,12 0,12 8,0 8,0 0),(5 2,7 2,7 6,5 6,5 2))' >b.wkt
    prepared a.wkt | tablecat -o s.db
}

prepared() {
    map2poly "$1" --name m | skeletonize | segmentize | hidespots
}

count() {
    sqlite3 s.db "SELECT count(*) FROM $1"
}

# Runs a command as somebody whom permissions bind.
as_user() {
    if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=-dac_override "$@"; else "$@"; fi
}

# Runs SQL in a sqlite3 that stays open, on descriptor 8, and returns when that is done.
hold() {
    mkfifo sql answer
    sqlite3 s.db <sql >answer 3>&- &
    exec 8>sql 9<answer
    echo "$1; SELECT count(*) FROM maps;" >&8
    read -r _ <&9
}

@test "results saved while -o is at work are kept" {
    simulate -q --db s.db --episodes 2 --duration 5
    mkfifo gate
    hidespots s.db gate --offset 0.5 -o s.db 2>said 3>&- &
    exec 7>gate # it has read the database by now
    simulate -q s.db --save s.db --episodes 5 --duration 5 7>&-
    printf '#skulk 1\n#end\n' >&7
    exec 7>&-
    wait $!
    assert_equal "$(count episodes)" 5
    assert_equal "$(count "provenance WHERE output = 'episodes' OR variant = 'offset=0.5'")" 2
    grep -q 'its results are kept' said
    prepared a.wkt | tablecat -o s.db # with nobody else at work, it replaces them
    assert_equal "$(count "sqlite_master WHERE name = 'episodes'")" 0
}

@test "no other output takes the place of a dataset, or of a part of one" {
    simulate -q --db s.db --episodes 1 --duration 5
    tablecat s.db -o s.sk
    tablecat s.db -o folder/
    ln -s s.db link.csv
    refuses 2 's.db is a dataset' tablecat s.db --list -o s.db
    refuses 2 's.sk is a dataset' tablecat s.db --list -o s.sk
    refuses 2 'link.csv is a dataset' tablecat s.db --table spots -o link.csv
    refuses 2 's.db is a dataset' map2poly a.wkt --list -o s.db
    refuses 2 's.db is a dataset' simulate -q s.db --episodes 1 --duration 5 --timing s.db
    refuses 2 'part of a dataset' summarize folder -o folder/episodes.csv
    tablecat s.db --table spots -o folder/spots.csv
    tablecat s.db | cmp - s.sk
    tablecat folder | cmp - s.sk
}

@test "reading a read-only database leaves it writable afterwards" {
    simulate -q --db s.db --episodes 1 --duration 5
    chmod a-w s.db
    as_user summarize s.db >/dev/null
    assert_equal "$(echo s.db*)" s.db
    as_user sqlite3 s.db 'SELECT 1 FROM maps' # which leaves read-only logs
    chmod u+w s.db
    as_user simulate -q --db s.db --episodes 2 --duration 5
    assert_equal "$(count episodes)" 2
}

@test "an open reader holds up no writer, and a link from a read-only folder sees the log" {
    hold BEGIN
    timeout 20 simulate -q --db s.db --episodes 3 --duration 5
    mkdir shut
    ln -s ../s.db shut/s.db
    chmod a-w shut
    run as_user tablecat shut/s.db --list
    chmod u+w shut
    assert_line episodes,m,3
}

@test "a tool that waits for a lock says so, and goes on when it is free" {
    hold 'BEGIN IMMEDIATE'
    mkfifo said
    hidespots --db s.db --kind edges 2>said 3>&- 8>&- &
    read -r -t 30 line <said
    assert_equal "$line" 'hidespots: waiting for s.db, which another program has locked'
    echo 'COMMIT;' >&8
    wait $!
    assert_equal "$(count "provenance WHERE variant = 'kind=edges'")" 1
}

@test "results are neither drawn nor used on another level" {
    simulate -q --db s.db --episodes 1 --duration 5 --trace
    old=$(sqlite3 s.db 'SELECT run FROM episodes')
    prepared b.wkt | tablecat --db s.db
    refuses 1 'played on another level' visualize s.db --time 1 -o a.svg
    refuses 1 'played on another level' gaplabel s.db --eyes guard
    simulate -q --db s.db --episodes 1 --duration 5 --trace
    run --separate-stderr visualize s.db --time 1 -o mixed.svg
    assert_success
    [[ $stderr == *"1 run ($old) played on another level"* ]]
    tablecat s.db --drop-run "$old" | visualize --time 1 -o new.svg
    cmp mixed.svg new.svg
    assert_equal "$(count episodes)" 2
}

@test "doors and zones are part of the level that a run was played on" {
    map2poly -q "$ROOT/data/manor.tmx" --preset stealth --radius 0.3 | skeletonize | segmentize | hidespots |
        simulate -q --search scripted --episodes 1 --duration 1 --trace -o manor.db
    run visualize manor.db --time 0 -o a.svg
    assert_success
    refute_output --partial 'another level'
    sqlite3 manor.db 'DELETE FROM doors WHERE door = 0'
    refuses 1 '"doors" has changed' visualize manor.db --time 0 -o a.svg
}

@test "a new import removes the tables of the last, and makes the user's own stale" {
    printf '<map orientation="orthogonal" width="12" height="8" tilewidth="1" tileheight="1">
        <objectgroup name="walls"><object id="1" x="4" y="3" width="2" height="2"/></objectgroup>
        <objectgroup name="guard"><object id="2" x="1" y="1"><point/></object></objectgroup>
        <objectgroup name="door"><object id="3" x="9" y="0"><polyline points="0,0 0,8"/></object>
        </objectgroup></map>' >old.tmx
    map2poly old.tmx --preset stealth --name m --db s.db
    cp s.db piped.db
    printf 'x,y\n1,1\n' >goal.csv
    tablecat goals=goal.csv --db s.db </dev/null
    assert [ "$(count starts)" -gt 0 ]
    run map2poly b.wkt --name m --db s.db
    assert_output --regexp 'm: removed the starts, .*doors.* of its earlier import from s.db'
    assert_output --partial 'still has the goals given for the old one'
    assert_equal "$(count starts) $(count doors) $(count goals)" '0 0 1'
    run -1 simulate --db s.db --episodes 1 --duration 1 --search patrol --hide still
    assert_output --partial 'table "goals" is stale'
    keep=${lines[-2]} remove=${lines[-1]}
    cp s.db before.db
    bash -c "$remove"
    simulate -q --db s.db --episodes 1 --duration 1 --search patrol --hide still
    mv before.db s.db
    bash -c "$keep"
    assert_equal "$(count goals)" 1
    prepared b.wkt | tablecat --db s.db
    run simulate --db s.db --episodes 1 --duration 1
    refute_output --partial stale
    prepared b.wkt | simulate -q --db piped.db --episodes 1 --duration 5 --table episodes >got
    prepared b.wkt | simulate -q --episodes 1 --duration 5 --table episodes | cmp - got
}

@test "an empty table piped into a database replaces the old rows" {
    findpath --db s.db --from 1,1 --to 11,7
    assert [ "$(count waypoints)" -gt 0 ]
    findpath s.db --from 1,1 --to 11,7 --waypoints no >empty.sk
    tablecat --db s.db empty.sk
    assert_equal "$(count waypoints) $(count paths)" '0 1'
    tablecat s.db | cmp - empty.sk
}

@test "columns that are not used are named, with what they may have meant" {
    printf 'x,y,speed,Pause,facing,colour\n1,1,2,3,90,red\n2,1,2,0,,red\n' >p.csv
    run simulate s.db patrols=p.csv --search scripted --episodes 1 --duration 1 -o out.sk
    assert_line --partial 'column "speed" is not used: give an agent'"'"'s own figures as bodies='
    assert_line --partial 'column "Pause" is not used: if it means "wait"'
    assert_line --partial 'column "facing" is not used: if it means "heading"'
    assert_line --partial 'patrols: these columns are not used: colour'
    printf 'id,x,y,haeding,viewAngle\n7,1,1,0,90\n' >p.csv
    run isovist s.db points=p.csv -o out.sk
    assert_line --partial '"id" is not used: if it means "point"'
    assert_line --partial '"haeding" is not used: if it means "heading"'
    assert_line --partial '"viewAngle" is not used: give --fov'
}

@test "tables and rows that are not used are named" {
    printf 'map,x,y\nm,1,1\nother,2,2\n' >p.csv
    run isovist s.db points=p.csv --at 2,2 --table isovists
    assert_line 'isovist: warning: did not use points=p.csv'
    assert_line --partial 'p.csv: did not use the rows for other'
    run hidespots s.db points=p.csv --map m -o out.sk
    assert_output 'hidespots: did not use points=p.csv, and only passes it on'
    run tablecat s.db points=p.csv --map m -o out.sk
    assert_output ''
}

@test "--redo leaves nothing of the old episode" {
    simulate -q --db s.db --episodes 3 --duration 5 --trace
    simulate -q --db s.db --episodes 2 --duration 5 --redo --events none
    for table in trace cones events; do
        assert_equal "$(sqlite3 s.db "SELECT DISTINCT episode FROM $table")" 2
    done
    simulate -q --db s.db --episodes 3 --duration 5 --redo --events none
    assert_equal "$(sqlite3 s.db 'SELECT output FROM provenance WHERE run IS NOT NULL')" episodes
}

@test "an episode is reused only if it has every row that is asked for" {
    play() { simulate s.db --episodes 2 --duration 12 "$@"; }
    for flags in '--events none' '--events sightings' '' '--trace-every 5' '--trace-every 2' --trace; do
        read -ra flags <<<"$flags"
        run play --save s.db "${flags[@]}"
        assert_success
        refute_output --partial reused
        run play --save s.db "${flags[@]}"
        assert_output --partial 'reused 2 of 2'
    done
    run play --save s.db --trace-every 20 --events sightings
    assert_output --partial 'reused 2 of 2'
    tablecat s.db | cmp - <(prepared a.wkt | simulate --episodes 2 --duration 12 --trace)
}
