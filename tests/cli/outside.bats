# shellcheck disable=SC2016 # The agents' own shells expand their variables.
load helpers

AGENTS=$ROOT/examples/agents
export PYTHONDONTWRITEBYTECODE=1

# A room with a block in it. Guard 0 faces the block, guard 1 faces away, and the hider is behind it.
setup() {
    common_setup
    echo 'POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0), (8 2, 12 2, 12 8, 8 8, 8 2))' >room.wkt
    printf '%s\n' team,agent,x,y,heading guard,0,4,5,0 guard,1,2,1,180 hider,0,16,5,0 >starts.csv
    map2poly room.wkt | skeletonize | segmentize | hidespots -o level.sk
}

# agent CASES: writes agent.sh, which logs what it hears and runs those cases of a `case $verb`.
agent() {
    cat >agent.sh <<END
while read -r verb rest; do
    echo "\$verb \$rest" >>heard
    case \$verb in
    $1
    ready) echo "ready 1" ;;
    act) echo done ;;
    esac
done
END
}

scene() {
    timeout 60 simulate level.sk starts=starts.csv --guards 2 --sight 30 --hide still \
        --search external --search-command 'sh agent.sh' --episodes 1 --duration 1 --tick 0.1 \
        --threads 1 --quiet "$@"
}

# True once the process is gone, or is a zombie that nobody has collected.
dies() {
    for _ in $(seq 100); do
        [[ $(cut -d' ' -f3 "/proc/$1/stat" 2>/dev/null) == [RSDT] ]] || return 0
        sleep 0.05
    done
    fail "process $1 is still running"
}

@test "the level is told once, and percepts every N ticks" {
    agent ''
    scene --episodes 2 --ask-every 4 >/dev/null
    assert_equal "$(head -n 2 heard | xargs)" "skulk 1 play guard members 0 1"
    assert_equal "$(grep -c '^wall walk' heard) $(grep -c '^episode' heard)" "8 2"
    assert_equal "$(grep -c '^segment' heard)" "$(tablecat level.sk --table segments | tail -n +2 | wc -l)"
    assert_equal "$(grep -c '^spot' heard)" "$(tablecat level.sk --table spots | tail -n +2 | wc -l)"
    assert_equal "$(grep -c '^act' heard) $(grep -c '^end 1 0 0 0$' heard)" "6 2"
    grep -qx 'agent 0 4 5 0 idle 0 0' heard
    grep -qx 'tick 4 0.4' heard
}

@test "an unseen hider changes nothing that the guards are told" {
    agent ''
    scene >/dev/null
    mv heard before
    sed -i 's/16,5,0/15,4,90/' starts.csv
    scene >/dev/null
    cmp before heard
    sed -i 's/15,4,90/6,5,90/' starts.csv
    scene >/dev/null
    grep -qx 'sees 0 0 6 5 90' heard
}

@test "go, step, face and stop move the agents" {
    agent 'tick) case $rest in
        "0 0") printf "go 0 6 5\nstep 1 90\n" ;;
        "5 0.5") printf "stop 1\nface 0 -90\n" ;;
        esac ;;'
    scene --motion compass --speed 5 --ask-every 5 >/dev/null
    assert_equal "$(grep '^agent' heard | tail -n 2 | xargs)" \
        "agent 0 6 5 -90 idle 0 0 agent 1 2 3.5 90 idle 0 0"
}

@test "questions are answered, also thousands asked before any answer is read" {
    agent 'ready) printf "distance 4 5 16 5\nsight 4 5 16 5\nsight 4 1 16 1\n"
        yes "distance 0 0 1 1" | head -n 9000; echo "ready 1" ;;'
    scene >/dev/null
    assert_equal "$(grep -E '^(distance|sight)' heard | head -n 3 | xargs)" "distance 14 sight 0 sight 1"
    assert_equal "$(grep -c '^distance 1.414' heard)" 9000
}

@test "messages wait for the next turn, and barks become events" {
    agent 'tick) [ "$rest" != "0 0" ] || printf "send 0 1 go left\nsend 1 all hello\nbark 1 Qui va là?\n" ;;'
    run -0 scene --ask-every 5 --table events
    assert_output --partial "Qui va là?"
    assert_equal "$(sed -n '/^tick 5/,$p' heard | grep '^message' | xargs)" \
        "message 0 1 hello message 1 0 go left"
}

@test "a program plays only its share of a mixed team" {
    agent 'act) printf "stop 0\ndone\n" ;;'
    run -1 scene --search wander+external
    assert_output --partial 'not the id of one of its agents; its last line was "stop 0"'
    grep -qx 'members 1' heard
}

@test "equation 2 in Python plays exactly as the built-in strategies do" {
    map2poly "$ROOT/data/dockyard.wkt" | skeletonize | segmentize | hidespots -o dockyard.sk
    for model in propagate diffuse; do
        simulate dockyard.sk --search "$model,external-$model" --episodes 2 --duration 60 \
            --search-command "python3 '$AGENTS/choose.py'" --table events >events.csv
        [ "$(grep -c segment events.csv)" -gt 20 ]
        assert_equal "$(cut -d, -f3- events.csv | tail -n +2 | sort | uniq -u)" ""
    done
}

@test "the examples play each other in both games, the same on any number of threads" {
    play() {
        simulate level.sk --search external --search-command "bash '$AGENTS/guards.sh'" \
            --hide external --hide-command "python3 '$AGENTS/hider.py'" --rules chase,eliminate \
            --ask-every 25 --duration 30 --episodes 3 --table episodes "$@"
    }
    play --threads 1 >one.csv
    play --threads 2 | cmp - one.csv
    assert_equal "$(field sightings <one.csv | awk '$1 > 0' | wc -l)" 6
}

@test "files that the command names count in the run, and nothing else does" {
    agent ''
    run_of() { scene --table episodes "$@" | field run; }
    echo 1 >'my weights'
    command='sh agent.sh --weights="my weights" 2> log'
    first=$(run_of --search-command "$command")
    echo noise >log
    assert_equal "$(run_of --search-command "$command" --agent-timeout 99)" "$first"
    echo 2 >'my weights'
    second=$(run_of --search-command "$command")
    echo '# edited' >>agent.sh
    third=$(run_of --search-command "$command")
    assert_equal "$(printf '%s\n' "$first" "$second" "$third" | sort -u | wc -l)" 3

    plain=$(simulate level.sk --search wander --episodes 1 --duration 1 --table episodes | field run)
    simulate level.sk --search wander,external --search-command 'sh agent.sh' \
        --episodes 1 --duration 1 --table episodes | field run | grep -x "$plain"
}

@test "nonsense ends the run with a message that quotes it" {
    for line in 'dance' 'go 0 1' 'go 0 1 nan' 'go 0 1 1e300' 'go 2 1 1' 'go -1 1 1' 'stop 0.5' \
        'stop 0 0' 'send 0 7 hi' 'bark 0' 'segment 0' 'done now' 'distance 1 2 3'; do
        agent "act) echo '$line' ;;"
        run -1 scene
        assert_output --partial "its last line was \"$line\""
    done
    agent 'act) printf "bark 0 \377\033[2J\n" ;;'
    run -1 scene
    assert_output --partial 'its last line was "bark 0 \xff\x1b[2J"'
    agent 'act) printf "bark 0 \355\240\200\n" ;;'
    run -1 scene
    assert_output --partial 'not plain UTF-8'
    agent 'choose) echo "segment 99999" ;;'
    run -1 scene --search external-diffuse
    assert_output --partial '"segment 99999"'
    agent 'ready) echo "ready 2" ;;'
    run -1 scene
    assert_output --partial "speaks version 1"
}

@test "floods are cut short" {
    agent 'act) printf "%4092sdone\n" "" ;;'
    run -0 scene
    agent 'act) printf "%4093sdone\n" "" ;;'
    run -1 scene
    assert_output --partial "over 4096 bytes"
    agent 'act) yes "bark 0 hey" | head -n 10200; echo done ;;'
    run -0 scene --ask-every 10 -o out.sk
    agent 'act) yes "bark 0 hey" ;;'
    run -1 scene
    assert_output --partial "too many messages"
    agent 'act) yes "stop 0" ;;'
    run -1 scene --agent-timeout 0.3
    assert_output --partial "stalled"
}

@test "an agent that dies leaves the finished episodes in the database" {
    agent 'episode) case $rest in "3 "*) echo "stop 1"; exit 7 ;; esac ;;'
    run -1 scene --episodes 9 --save study.db
    assert_output --partial 'exited with status 7; its last line was "stop 1"'
    assert_equal "$(sqlite3 study.db 'SELECT episode FROM episodes' | xargs)" "0 1 2"
    run -1 scene --search-command ./no-such-program
    assert_output --partial "exited with status 127; it had printed nothing"
}

@test "no process outlives a stall, a death or a success" {
    agent 'act) sleep 600 & echo $! >child; printf "go 0"; wait ;;'
    run -1 scene --agent-timeout 2
    assert_output --partial 'stalled, with no full answer in 2 s'
    assert_output --partial 'its last line was "go 0"'
    dies "$(cat child)"
    agent 'act) sleep 600 & echo $! >child; exit 3 ;;'
    run -1 scene --agent-timeout 0
    assert_output --partial "status 3"
    dies "$(cat child)"
    agent 'end) sleep 600 & echo $! >child ;;'
    run -0 scene
    dies "$(cat child)"
}

@test "no process outlives kill -9 of simulate" {
    mkfifo started
    agent 'act) sleep 600 & echo $$ $! >started; wait ;;'
    simulate level.sk --search external --search-command 'sh agent.sh' --episodes 1 >out.sk 3>&- &
    read -r shell child <started
    kill -9 $!
    dies "$shell"
    dies "$child"
}

@test "a sweep keeps no more processes than threads" {
    agent 'skulk) echo start >>lives ;;'
    echo 'echo stop >>lives' >>agent.sh
    scene --seed 1,2,3 >/dev/null
    assert_equal "$(xargs <lives)" "start stop start stop start stop"
}

@test "a strategy without its command, or a command without its strategy, is bad usage" {
    run -2 simulate level.sk --hide external
    assert_output --partial "--hide-command"
    run -2 simulate level.sk --search-command 'sh agent.sh'
    assert_output --partial "--search external"
}

@test "the Python environment" {
    PYTHONPATH=$AGENTS timeout 60 python3 -W error "$ROOT/tests/support/check_env.py"
}
