#!/usr/bin/env bats
# Results in a database: saving as it goes, resuming, and sharing it.
load helpers
load tables
load long_runs

setup() {
    common_setup
    make_level
}

play() {
    simulate --duration 40 --guards 2 "$@"
}

@test "raising --episodes plays only the new ones, and --redo reuses none" {
    play level.sk --episodes 5 -o whole.sk
    tablecat level.sk -o study.db
    play --db study.db --episodes 2
    sqlite3 study.db 'UPDATE episodes SET alert_pct = -1 WHERE episode = 0'
    run play --db study.db --episodes 5
    assert_output --partial "reused 2 of 5"
    assert_equal "$(sqlite3 study.db 'SELECT min(alert_pct) FROM episodes')" -1.0
    run play --db study.db --episodes 5 --redo
    assert_output ''
    tablecat study.db | cmp - whole.sk
    play --db study.db --episodes 5 --table episodes | cmp - <(tablecat whole.sk --table episodes)
}

@test "--save adds only results, so variants share a database" {
    printf '%s\n' x1,y1,x2,y2 1,1,5,1 >mine.csv
    play level.sk --episodes 1 --save study.db
    skeletonize level.sk --prune 3 | segmentize | play --episodes 1 --save study.db
    segmentize level.sk "skeleton=$PWD/mine.csv" --length 1 | play --episodes 1 --save study.db
    tablecat level.sk -o edited/
    sed -i '$d' edited/spots.csv
    play edited --episodes 1 --save study.db
    assert_equal "$(tablecat study.db --list | field table | xargs)" "episodes events provenance"
    run sqlite3 study.db 'SELECT variant FROM episodes ORDER BY 1' 'SELECT count(DISTINCT inputs) FROM episodes'
    assert_output $'\nprune=3\nskeleton=mine.csv length=1\nspots=edited\n4'
}

@test "a table swapped for its own rows gives the same run" {
    tablecat level.sk --table skeleton >same.csv
    assert_equal "$(segmentize level.sk skeleton=same.csv | play --episodes 1 --table episodes | field run)" \
        "$(play level.sk --episodes 1 --table episodes | field run)"
}

@test "simulate warns of a table that is stale through another" {
    tablecat level.sk -o study.db
    map2poly "$ROOT/data/warehouse.wkt" --radius 0.1 --db study.db
    run play --db study.db --episodes 1
    assert_output --partial 'table "skeleton" is stale: it was made from "vertices"'
}

@test "eight writers to one new database lose nothing" {
    for shard in 1 2 3 4 5 6 7 8; do
        play level.sk --episodes 16 --shard $shard/8 --threads 1 --save study.db 2>$shard.log &
    done
    wait
    assert_equal "$(cat ./*.log)" ""
    tablecat study.db | cmp - <(play level.sk --episodes 16 | only_results)
}

@test "a database that cannot grow keeps what it has, and the run resumes" {
    play level.sk --episodes 30 --save whole.db
    play level.sk --episodes 2 --save study.db
    refuses 1 "study.db" bash -c 'ulimit -f 100; simulate level.sk --duration 40 --guards 2 --episodes 30 --save study.db'
    assert_whole_episodes study.db whole.db
    [ "$(count_episodes study.db)" -ge 2 ]
    play level.sk --episodes 30 --save study.db
    tablecat study.db | cmp - <(tablecat whole.db)
}
