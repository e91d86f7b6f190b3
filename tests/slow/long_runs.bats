#!/usr/bin/env bats
# Studies that are killed, run out of disk, or crowd one database.
load ../cli/helpers
load ../cli/long_runs

setup() {
    common_setup
    make_level
}

# survives_kills FLAG...: the flags name study.db, and the level if it is not in there.
# Each round asks for more episodes than there is time to play, so every kill lands on a live run.
survives_kills() {
    local round stored=0 grew=0 now
    local command=(simulate --search "diffuse,propagate" --duration 40 --threads 1 --quiet)
    RANDOM=1
    for round in $(seq 50); do
        "${command[@]}" "$@" --episodes 10000 &
        if ((round % 5 == 0)); then # these die after a commit, however slow the machine
            while [ "$(count_episodes study.db)" -le "$stored" ] && kill -0 $!; do sleep 0.02; done
        fi
        sleep "$(printf '0.%03d' $((RANDOM % 300)))"
        kill -9 $!
        wait $! || assert_equal $? 137
        now=$(count_episodes study.db)
        [ "$now" -ge "$stored" ]
        grew=$((grew + (now > stored)))
        stored=$now
    done
    [ $grew -ge 10 ]
    "${command[@]}" level.sk --episodes $((stored + 5)) -o whole.db
    assert_whole_episodes study.db whole.db
    "${command[@]}" "$@" --episodes $((stored + 5))
}

@test "after 50 kills at random moments, --db finishes with the rows of an unbroken run" {
    tablecat level.sk -o study.db
    survives_kills --db study.db
    tablecat study.db | cmp - <(tablecat whole.db)
}

@test "after 50 kills at random moments, --save finishes with the rows of an unbroken run" {
    survives_kills level.sk --save study.db
    tablecat study.db | cmp - <(only_results whole.db)
}

@test "a full disk is an error that loses nothing, and the run resumes when there is room" {
    mkdir disk
    unshare -rm mount -t tmpfs tmpfs disk || skip "this system lets no test mount a small disk"
    simulate level.sk --episodes 150 --duration 60 --save whole.db
    run unshare -rm bash -ec '
        mount -t tmpfs -o size=400k tmpfs disk
        simulate level.sk --episodes 3 --duration 60 --save disk/study.db
        simulate level.sk --episodes 150 --duration 60 --save disk/study.db || echo "status $?"
        cp disk/study.db* .'
    assert_success
    assert_line --partial "disk/study.db: the disk is full"
    assert_line "status 1"
    assert_whole_episodes study.db whole.db
    [ "$(count_episodes study.db)" -ge 3 ]
    simulate level.sk --episodes 150 --duration 60 --save study.db
    tablecat study.db | cmp - <(tablecat whole.db)
}

@test "eight writers and a reader race for a new database, again and again" {
    simulate level.sk --episodes 8 --duration 40 | only_results >whole.sk
    for shard in $(seq 8); do
        simulate level.sk --episodes 8 --duration 40 --shard "$shard/8" | only_results >"$shard.sk"
    done
    for round in $(seq 25); do
        for shard in $(seq 8); do
            {
                tablecat "$shard.sk" --db "$round.db" &&
                    tablecat "$round.db" --list >/dev/null
            } 2>>errors || echo "status $?" >>errors &
        done
        wait
        tablecat "$round.db" | cmp - whole.sk
    done
    assert_equal "$(cat errors)" ""
}

@test "a write killed at any moment leaves the old dataset or the new one" {
    segmentize level.sk --length 0.02 -o new.sk
    RANDOM=1
    for target in out.sk out.db out/; do
        for _ in $(seq 15); do
            tablecat level.sk -o $target
            timeout -s KILL "$(printf '0.%03d' $((1 + RANDOM % 120)))" tablecat new.sk -o $target || true
            tablecat $target >found.sk
            cmp -s found.sk level.sk || cmp found.sk new.sk
        done
    done
}

@test "a million rows pass through a stage in 64 MB of address space" {
    awk 'BEGIN { print "#skulk 1\n#table points\nmap,point,x,y"
        for (i = 0; i < 1000000; i++) print "warehouse," i * 7919 % 1000000 "," i ".5," i ".25"
        print "#end" }' >points.sk
    (ulimit -v 65536 && segmentize level.sk points.sk -o out.sk)
    tablecat out.sk --table points | awk -F, 'NR > 1 && $2 != NR - 2 { exit 1 } END { exit NR != 1000001 }'
}
