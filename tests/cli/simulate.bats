load helpers
load tables

# A yard with two blocks, and a road map and spots of its own, so that no earlier stage matters.
yard() {
    local layer
    printf '%s\n' '#skulk 1' '#table vertices' map,layer,ring,x,y
    for layer in walk sight; do
        printf "yard,$layer,%s\n" 0,0,0 0,30,0 0,30,16 0,0,16 1,5,4 1,5,12 1,12,11 1,13,4 \
            2,18,5 2,18,12 2,25,12 2,24,4
    done
    printf '%s\n' '#table skeleton' map,x1,y1,x2,y2
    printf 'yard,%s\n' 2,2,15,2 15,2,28,2 28,2,28,14 28,14,15,14 15,14,2,14 2,14,2,2 15,2,15,14
    printf '%s\n' '#table spots' map,spot,x,y
    printf 'yard,%s\n' 10,1,1 20,29,1 30,29,15 40,1,15 50,13,8
    echo '#end'
}

setup() {
    common_setup
    yard | segmentize >yard.sk
}

play() {
    simulate yard.sk --duration 30 --episodes 2 "$@"
}

# measures [FLAG...]: the episodes without their run, inputs or settings.
measures() {
    play --table episodes "$@" >rows.csv
    local column
    for column in episode search hide alert_pct overlap_pct sightings; do
        field $column <rows.csv >"$column.txt"
    done
    paste -d, search.txt hide.txt episode.txt alert_pct.txt overlap_pct.txt sightings.txt | sort
}

@test "the paper's strategies keep their results to the byte" {
    run measures --search propagate,diffuse,cheat,random --hide farthest,restless,random --duration 250
    assert_equal "$(sha256sum <<<"$output")" "ad9e4a2bf964e5330c2f1c0edb42ab36048864c5a934f3f01c64ddd64bf3d4c4  -"
    run bash -c "simulate yard.sk --episodes 1 --duration 60 --table trace --trace | cut -d, -f3- | sha256sum"
    assert_output "77b152fcb77351f0919358bc254036362324e51b97756fb018d08ee496c835a2  -"
    assert_equal "$(simulate yard.sk --episodes 1 --table episodes | field run)" f3fbac0c205187e3
}

@test "a sweep plays every combination, and names each by its settings" {
    play --search propagate,cheat --guards 1,2,4 --sight 5,30% --table episodes >rows.csv
    assert_equal "$(field run <rows.csv | sort -u | wc -l) $(field run <rows.csv | wc -l)" "12 24"
    assert_equal "$(field sight <rows.csv | sort -u | xargs)" "30% 5"
    assert_equal "$(field end_time <rows.csv | sort -u) $(field finished <rows.csv | sort -u)" "30 0"
    local name
    name=$(play --table episodes | field run | uniq)
    assert_equal "$(play --guards 3 --fov 90.0 --trace --episode 9 --table episodes | field run)" "$name"
    refute [ "$(play --label mine --table episodes | field run | uniq)" = "$name" ]
}

@test "an episode does not depend on what else is run" {
    measures --search propagate,diffuse --episodes 5 | grep '^diffuse,farthest,3,' >among
    measures --search diffuse --episode 3 --trace | cmp - among
    measures --search diffuse --episode 3 --seed 2 >other
    refute cmp -s other among
}

@test "episodes start from the same places under every strategy" {
    play --search propagate,random,wander --hide farthest,stroll --episode 7 --trace-every 100 \
        --table trace | cut -d, -f3- | tail -n +2 | sort | uniq -c >starts
    assert_equal "$(awk '{ print $1 }' starts | xargs)" "6 6 6 6"
}

@test "threads, containers and shards give equal bytes" {
    local flags=(--search 'propagate,diffuse' --hide 'farthest,random' --duration 25 --episodes 5)
    simulate yard.sk "${flags[@]}" --threads 1 >one.sk
    simulate yard.sk "${flags[@]}" --threads 3 | cmp - one.sk
    tablecat yard.sk -o yard.db
    tablecat yard.sk -o yard/
    simulate yard/ "${flags[@]}" | cmp - one.sk
    simulate --db yard.db "${flags[@]}"
    tablecat yard.db | cmp - one.sk
    for shard in 1 2 3 4 5 6; do simulate yard.sk "${flags[@]}" --shard $shard/6; done |
        tablecat | cmp - one.sk
    assert_equal "$(play --episodes 8 --shard 2/3 --table episodes | field episode | xargs)" "1 4 7"
}

@test "the trace, the events and the measures tell one story" {
    play --episode 0 --trace -o out/
    assert_equal "$(wc -l <out/trace.csv)" $((1 + 4 * 1500))
    assert_near "$(awk -F, '$5 == "hider" { n++; seen += $NF } END { print 100 * seen / n }' out/trace.csv)" \
        "$(field alert_pct <out/episodes.csv)" 0.0001
    assert_equal "$(grep -c ,sighted, out/events.csv)" "$(field sightings <out/episodes.csv)"
    assert_equal "$(field kind <out/events.csv | sort -u | xargs)" "bark goal lost sighted"
    assert_equal "$(field sight <out/cones.csv | xargs)" "6 6"
    assert_equal "$(field value <out/beliefs.csv | sort -g | tail -n 1)" 1
    # Spots are named by their ids in the table.
    assert_equal "$(grep ',spot$' out/events.csv | cut -d, -f9 | grep -cv '^[1-5]0$')" 0
    assert_equal "$(play --events sightings --table events | field kind | sort -u | xargs)" "lost sighted"
    refute grep -q '^#table events' <(play --events none)
}

@test "guards bark their intentions" {
    run bash -c "simulate yard.sk --episodes 4 --table events | grep ,bark, | cut -d, -f12 | sort -u"
    assert_output "$(printf '%s\n' 'checking the last known place' 'giving chase' 'giving up' 'splitting up')"
}

@test "under elimination each hider goes out once, and the last ends the episode" {
    play --rules eliminate --hiders 5 --hide stroll --duration 250 --episode 1 --trace -o out/
    assert_equal "$(grep ,eliminated, out/events.csv | cut -d, -f9 | sort | xargs)" "0 1 2 3 4"
    assert_equal "$(field caught <out/episodes.csv) $(field finished <out/episodes.csv)" "5 1"
    assert_equal "$(field end_time <out/episodes.csv)" "$(field t <out/events.csv | tail -n 1)"
    assert_equal "$(field end_time <out/episodes.csv)" "$(field t <out/trace.csv | tail -n 1)"
    assert_equal "$(awk -F, '$5 == "hider" && $NF == 1' out/trace.csv | wc -l)" 5
    refute [ "$(field first_sight <out/episodes.csv)" = 0 ]
}

@test "presets set the rules, and explicit flags beat them in any order" {
    simulate yard.sk --sight 4 --preset robot --episodes 1 --table episodes >robot.csv
    assert_equal "$(for c in rules speed sight hide duration; do field $c <robot.csv; done | xargs)" \
        "eliminate 0.5 4 stroll 3600"
    play --preset medusa --speed 30 --search wander --hide still --table episodes >medusa.csv
    assert_equal "$(for c in motion rays sight hider_speed; do field $c <medusa.csv | uniq; done | xargs)" \
        "compass 10 125 1"
}

@test "a+b deals strategies in turn" {
    play --search random+wander --guards 5 --hide still+stroll --hiders 4 --table events >events.csv
    assert_equal "$(grep ,goal, events.csv | cut -d, -f7,8 | sort -u | xargs)" \
        "guard,0 guard,2 guard,4 hider,1 hider,3"
}

@test "a starts table places the agents that it names, under either rule" {
    printf '%s\n' team,agent,x,y,heading guard,1,15,8,90 hider,0,1,1,-45 >starts.csv
    for rules in chase eliminate; do
        play starts=starts.csv --rules $rules --hide still --episode 0 --trace --table trace >trace.csv
        assert grep -q ',0,0,guard,1,15,8,90,' trace.csv
        assert grep -q ',0,0,hider,0,1,1,-45,' trace.csv
    done
    printf '%s\n' team,agent,x,y guard,0,8,8 >starts.csv
    refuses 1 "guard 0 is at (8, 8), which is not walkable" play starts=starts.csv
}

@test "missed sightings lower the alert, to nothing at --miss 1" {
    local sure half
    sure=$(simulate yard.sk --episodes 6 | summarize | field alert_pct_mean)
    half=$(simulate yard.sk --episodes 6 --miss 0.5 | summarize | field alert_pct_mean)
    assert awk -v sure="$sure" -v half="$half" 'BEGIN { exit !(half > 0 && half < 0.8 * sure) }'
    assert_equal "$(play --miss 1 --table episodes | field alert_pct | xargs)" "0 0"
}

@test "stored episodes are reused unless they lack the trace asked for, or with --redo" {
    play --save study.db
    run play --save study.db --episodes 3
    assert_output --partial "reused 2 of 3 episodes"
    run play --save study.db --trace-every 10
    refute_output --partial reused
    assert_equal "$(tablecat study.db --table cones | field episode | uniq | xargs)" "0 1"
    run play --save study.db --redo
    refute_output --partial reused
    tablecat study.db --table episodes | cmp - <(play --episodes 3 --table episodes)
}

@test "on a terminal it prints its summary" {
    run on_terminal "simulate yard.sk --duration 30 --episodes 2"
    assert_output --partial alert_pct
    refute_output --partial '#table'
}

@test "--timing counts every tick, outside the dataset" {
    play --timing times.csv | cmp - <(play)
    assert_equal $(($(field decisions <times.csv) + $(field updates <times.csv))) 3000
}

@test "it warns of a level too large for the episode, and only then" {
    run --separate-stderr play --duration 22
    # shellcheck disable=SC2154 # set by run
    assert_regex "$stderr" 'three times.*--scale'
    run --separate-stderr play --duration 22.5
    assert_equal "$stderr" ''
}

@test "settings that make no sense are refused before any input is read" {
    refuses 2 "that is a hider's strategy" simulate absent.sk --search propagate,still
    refuses 2 "choose from propagate, diffuse" simulate absent.sk --search propogate
    refuses 2 'no strategy ""' simulate absent.sk --hide still+
    refuses 2 "deals 2 strategies to a team of 1" simulate absent.sk --hide still+stroll
    refuses 2 "over before it starts" simulate absent.sk --rules eliminate --hiders 0
    refuses 2 "nobody to chase" simulate absent.sk --search cheat --hiders 0
    refuses 2 "makes no fan" simulate absent.sk --rays 1
    refuses 2 "makes no fan" simulate absent.sk --rays 2 --fov 180
    refuses 2 "longer than --duration" simulate absent.sk --tick 300
    refuses 2 "K from 1 to N" simulate absent.sk --shard 0/4
    refuses 2 "K from 1 to N" simulate absent.sk --shard 5/4
    refuses 2 "give one of them" simulate absent.sk --shard 1/4 --episode 2
    for bad in guards=0 fov=361 fov=0 tick=0 miss=1.1 lambda=-1 speed=nan sight=-5% episodes=0; do
        refuses 2 "--${bad%=*}" simulate absent.sk "--${bad%=*}" "${bad#*=}"
    done
}

@test "settings at their limits play" {
    for edge in fov=360 fov=0.001 sight=0 sight=1e9 speed=0 hider-speed=0 lambda=0 lambda=1 regrow=0 \
        regrow=1e6 replan=0 tick=5 turn=1e9 w-dist=1e12 guards=1 hiders=0 belief-every=1e9 speed=1e9; do
        play --search propagate,diffuse --duration 5 "--${edge%=*}" "${edge#*=}" --trace-every 1 \
            -o out.sk 2>/dev/null || fail "$edge"
        assert_equal "$edge $(tablecat out.sk --table episodes | field end_time | sort -u)" "$edge 5"
        refute grep -qE ',-?(nan|inf)(,|$)' out.sk
    done
}

@test "tables that will not do are named, with the remedy" {
    yard >bare.sk
    refuses 1 "run segmentize" simulate bare.sk
    tablecat yard.sk --only vertices,segments >spotless.sk
    refuses 1 "run hidespots" simulate spotless.sk
    stream spots map,spot,x,y | tablecat spotless.sk - >none.sk
    refuses 1 hidespots simulate none.sk
    simulate none.sk --hide stroll --episodes 1 -o fine.sk
    printf '%s\n' x1,y1,x2,y2 2,2,4,2 4.001,2,6,2 >apart.csv
    refuses 1 "the skeleton is disconnected" play segments=apart.csv
    printf '%s\n' x1,y1,x2,y2 200,200,400,200 >elsewhere.csv
    refuses 1 "another level" play segments=elsewhere.csv
    refuses 1 "longer than the level" play --preset medusa --speed 6000
}

@test "one segment and one spot are enough" {
    printf '%s\n' x1,y1,x2,y2 2,2,4,2 >one.csv
    printf '%s\n' x,y 8,8 >spot.csv
    run -0 play segments=one.csv spots=spot.csv --search propagate,diffuse --hide random,restless -o out.sk
    assert_output --partial "1 of 1 cannot be stood on, and agents go to the nearest walkable point: for (8, 8), that is (5, 8)"
    assert_equal "$(tablecat out.sk --table events | grep -E ',(segment|spot)$' | cut -d, -f9- | sort -u | xargs)" \
        "0,3,2,segment 0,5,8,spot"
}
