#!/usr/bin/env bats
# liveview's server, without a browser.
load helpers

# serve ARGUMENT...: sets URL, and leaves its messages in served.log.
serve() {
    mkfifo address
    liveview "$@" >address 2>served.log 3>&- &
    SERVER=$!
    read -r URL <address || fail "liveview did not start: $(cat served.log)"
    rm address
}

# It must end cleanly, which under the sanitizers also means without a leak.
teardown() {
    [ -n "${SERVER:-}" ] || return 0
    kill "$SERVER"
    wait "$SERVER" || fail "liveview ended badly: $(cat served.log)"
}

full_level() {
    map2poly --quiet "$ROOT/data/warehouse.wkt" | skeletonize | segmentize | hidespots -o level.sk
}

call() {
    curl --silent --noproxy '*' --max-time 60 "$@"
}

status_of() {
    call --output /dev/null --write-out '%{http_code}' "$@"
}

# ask ACTION JSON
ask() {
    call --data-binary "$2" "$URL$1"
}

query() {
    sqlite3 liveview.db "$1"
}

# Stops the server before the test ends.
stop() {
    teardown
    SERVER=
}

# play GAME SECONDS: starts that game as the hider, and runs right.
play() {
    ask start '{"role":"hider","replaces":0}' >/dev/null
    ask step "{\"game\":$1,\"seconds\":$2,\"keys\":[1,0]}" >/dev/null
}

# Holds the database's lock until `unlock`.
lock() {
    mkfifo orders answers
    sqlite3 liveview.db <orders >answers 3>&- &
    LOCKER=$!
    exec 8>orders
    echo 'BEGIN IMMEDIATE; SELECT 1;' >&8
    read -r _ <answers
}

unlock() {
    exec 8>&-
    wait "$LOCKER"
    rm orders answers
}

@test "it listens on loopback only, and each run has its own token" {
    serve --grid 8,6
    [[ $URL =~ ^http://127\.0\.0\.1:([0-9]+)/[0-9a-f]{32}/$ ]]
    port=${BASH_REMATCH[1]} first=$URL
    listeners=$(awk -v port="$(printf ':%04X$' "$port")" '$2 ~ port && $4 == "0A" { print $2 }' /proc/net/tcp*)
    assert_equal "${listeners%:*}" 0100007F
    run -1 liveview --grid 8,6 --port "$port"
    assert_output --partial "cannot listen on port $port"
    teardown
    serve --grid 8,6
    [ "${URL: -33}" != "${first: -33}" ]
}

@test "a request needs the token, this Host and no other Origin" {
    serve --grid 8,6
    origin=${URL%/*/} host=${origin#http://}
    assert_equal "$(status_of "$URL")" 200
    assert_equal "$(status_of -H "Host: localhost:${host#*:}" "$URL")" 200
    assert_equal "$(status_of -H "Origin: $origin" -d '{}' "${URL}explore")" 200
    for path in / /explore "/$(printf '%032d' 0)/" "/${URL: -33:31}/"; do
        assert_equal "$(status_of "$origin$path")" 403
        assert_equal "$(status_of -d '{}' "$origin$path")" 403
    done
    for header in "Host: other.invalid" "Host: other.invalid:${host#*:}" "Host: 127.0.0.1" "Host:" \
        "Origin: http://other.invalid" "Origin: null" "Origin: https://$host" "Origin: ${origin}0"; do
        assert_equal "$header $(status_of -H "$header" "$URL")" "$header 403"
        assert_equal "$header $(status_of -H "$header" -d '{}' "${URL}explore")" "$header 403"
    done
}

@test "it serves no files, and limits the size of a request" {
    echo private >notes.txt
    serve --grid 8,6
    for path in notes.txt ../notes.txt live.js; do
        assert_equal "$(status_of --path-as-is "$URL$path")" 404
    done
    printf '{}%*s' $((256 * 1024 - 2)) '' >largest.json
    assert_equal "$(status_of --data-binary @largest.json "${URL}explore")" 200
    printf ' ' >>largest.json
    assert_equal "$(status_of -H "Expect: 100-continue" --data-binary @largest.json "${URL}explore")" 413
    assert_equal "$(status_of -H "Transfer-Encoding: chunked" -d '{}' "${URL}explore")" 411
}

@test "a bad request gets a message, and the server carries on" {
    serve --grid 8,6
    assert_equal "$(status_of -d '[1' "${URL}start")" 400
    while IFS='|' read -r action request message; do
        run -0 ask "$action" "$request"
        assert_output --partial "$message"
    done <<'CASES'
dance|{}|no such request
step|{}|press Restart
start|{"map":9}|no such map
start|{"episode":-1}|the episode must be
start|{"settings":{"guards":"many"}}|guards
start|{"settings":{"guards":"5000"}}|at most 5000 agents
start|{"settings":{"search":"scripted"}}|patrols
start|{}|"scripted":"this level has no patrols"
start|{"settings":{"search":"coverage","hide":"farthest"}}|"game":2
start|{"settings":{"search":"external","search-command":"touch ran"}}|--search-command
start|{"role":"hider","settings":{"hiders":"0"}}|no hider to play
gap|{"walls":[[1,"x"]]}|a pair of numbers
gap|{"from":[1e300,0],"to":[1,1]}|click where
gap|{"from":[0,0],"to":[7,5],"steps":3}|the shortest walk takes 12 s
gap|{"from":[0,0],"to":[7,5],"steps":900000}|the limit is 256 MB: shorten Δt"
gap|{"from":[0,0],"to":[7,5],"steps":3,"save":true}|no gap to save
gap|{"from":[0,0],"to":[7,5],"steps":12}|"tiles":48
CASES
    [ ! -e ran ]
    [ ! -e liveview.db ]
}

@test "a watched episode is the one that simulate plays" {
    full_level
    serve level.sk --duration 20 --save watched.db
    ask start '{"episode":3,"settings":{"search":"diffuse","guards":"2","sight":"9"}}' >/dev/null
    ask step '{"game":1,"seconds":7.013}' | grep -q '"time":7,'
    ask step '{"game":1,"seconds":30}' | grep -q '"ended":true'
    ask save '{"game":1}' | grep -q '"saved":"saved in watched.db'
    simulate level.sk --duration 20 --search diffuse --guards 2 --sight 9 --episode 3 --trace -o played.sk
    for table in episodes events trace beliefs; do
        cmp <(tablecat watched.db --table $table) <(tablecat played.sk --table $table)
    done
}

@test "what a strategy needs is made as the tools would make it" {
    full_level
    map2poly --quiet "$ROOT/data/warehouse.wkt" -o bare.sk
    serve bare.sk --duration 5
    ask start '{"settings":{"search":"propagate","hide":"farthest"}}' >/dev/null
    ask step '{"game":1,"seconds":5}' >/dev/null
    ask save '{"game":1}' | grep -q '"saved"'
    simulate level.sk --duration 5 --episodes 1 --quiet --table episodes | cmp - <(tablecat liveview.db --table episodes)
}

@test "games that start alike are all kept, and one cut short is a shorter episode" {
    full_level
    serve level.sk
    for game in 1 2; do
        ask start '{"role":"guard"}' >/dev/null
        ask step "{\"game\":$game,\"seconds\":2,\"keys\":[$((2 * game - 3)),0]}" >/dev/null
        ask save "{\"game\":$game}" | grep -q '"saved"'
    done
    ask save '{"game":2}' | grep -q "saved already"
    ask step '{"game":1}' | grep -q "another page has started one"
    assert_equal "$(query 'SELECT search, duration, count(*) FROM episodes GROUP BY 1, 2')" \
        'player+propagate|2.0|2'
}

@test "a save writes one game, and one that failed does not turn up later" {
    full_level
    serve level.sk
    play 1 1
    run=$(ask save '{"game":1}' | jq -r '.saved | split(" ")[-1]')
    tablecat --db liveview.db --drop-run "$run" --quiet </dev/null
    mv liveview.db aside.db
    mkdir liveview.db
    play 2 2
    ask save '{"game":2}' | grep -q '"error":"not saved'
    rmdir liveview.db
    mv aside.db liveview.db
    play 3 3
    ask save '{"game":3}' | grep -q '"saved"'
    assert_equal "$(query 'SELECT duration FROM episodes')" 3.0
}

@test "while the database is locked it answers, saves later, and on Ctrl-C loses nothing" {
    full_level
    tablecat level.sk -o liveview.db
    serve level.sk
    lock
    play 1 1
    assert_equal "$(ask save '{"game":1}')" '{"saving":1}'
    play 2 2
    unlock
    until ask saving '{"save":1}' | grep -q '"saved"'; do sleep 0.1; done
    lock
    stop
    unlock
    assert_equal "$(query 'SELECT duration FROM episodes')" 1.0
    eval "$(sed -n 's/.*add it later with: //p' served.log) --quiet"
    assert_equal "$(query 'SELECT duration FROM episodes ORDER BY 1' | paste -sd' ')" '1.0 2.0'
}

@test "Ctrl-C saves an unfinished game and a painting, but no game that was restarted" {
    serve --grid 8,6
    play 1 1
    ask start '{"role":"hider","replaces":1}' | jq -e '.unfinished.game == 1'
    ask step '{"game":2,"seconds":2}' >/dev/null
    ask gap '{"from":[0,0],"to":[7,5],"steps":12,"walls":[[3.5,3.5]]}' >/dev/null
    stop
    assert_equal "$(query 'SELECT duration FROM episodes; SELECT tiles FROM gaps' | paste -sd' ')" '2.0 47'
}

@test "a changed level is saved beside the earlier games' level, and both can be drawn" {
    for width in 8 9; do
        serve --grid $width,6
        play 1 1
        stop
    done
    assert_regex "$(query 'SELECT map, xmax FROM maps JOIN episodes USING (map) ORDER BY 1' | paste -sd' ')" \
        '^grid\|8.0 grid-[0-9a-f]{8}\|9.0$'
    assert_equal "$(visualize liveview.db | grep -c 'against player')" 2
}

@test "a saved gap opens as it was, with its absences, and a click by a slanted wall finds floor" {
    echo 'POLYGON((0 0,16 0,0 13,0 0))' >wedge.wkt
    printf '%s\n' t1,t2,x1,y1,x2,y2 0,99,4,0,6,2 >absences.csv
    map2poly wedge.wkt -o level.sk
    serve level.sk absences=absences.csv --cell 2
    ask gap '{"from":[1,1],"to":[8.2,6.1],"steps":8,"styles":{"nowait":true},"save":true}' | grep -q '"saved"'
    stop
    tablecat liveview.db --table tiles >saved.csv
    run -1 grep -E '^[^,]*,0,2,0,' saved.csv
    gaplabel liveview.db --cell 2 --table tiles | cmp - saved.csv
    serve liveview.db --save other.db
    assert_equal "$(ask explore '{}' | jq -c '[.cell, .ends[0], .steps, .styles.nowait, .styles.simple]')" \
        '[2,[1,1],8,true,false]'
}

@test "a gap saved with no time at all can be labelled again" {
    serve --grid 8,6
    ask gap '{"from":[2,2],"to":[2,2],"steps":0,"save":true}' | grep -q '"saved"'
    assert_equal "$(gaplabel liveview.db --table tiles | cut -d, -f3,4 | tail -n +2)" 2,2
}

@test "the end of a game says who won, and that team mates play on" {
    printf '%s\n' team,x,y,heading guard,1,1,0 hider,2,1,0 hider,39,29,0 >starts.csv
    echo 'POLYGON((0 0,40 0,40 30,0 30,0 0))' | map2poly - --name yard -o level.sk
    serve level.sk starts=starts.csv --guards 1 --hiders 2 --hide still --rules eliminate --duration 1
    ask start '{"role":"hider"}' >/dev/null
    assert_equal "$(ask step '{"game":1,"seconds":0.5}' | jq -r .outcome)" \
        'You were caught. 1 of your team is still playing'
    assert_equal "$(ask step '{"game":1,"seconds":1}' | jq -r .outcome)" \
        'You were caught. Your team wins: time is up, with 1 of 2 caught'
}

@test "a mission is played stop by stop, through its lock, and won" {
    echo 'POLYGON((0 0,20 0,20 2,0 2,0 0))' >hall.wkt
    printf '%s\n' team,x,y,heading guard,19.5,1,0 hider,5,1,0 >starts.csv
    printf '%s\n' x1,y1,x2,y2,key 8,0,8,2,card >doors.csv
    printf '%s\n' name,x,y,key Card,1,1,card Exit,12,1, >stops.csv
    printf '%s\n' agent,name,speed 0,Eye,0 >bodies.csv
    map2poly hall.wkt -o level.sk
    serve level.sk starts=starts.csv doors=doors.csv stops=stops.csv bodies=bodies.csv
    ask start '{"role":"hider"}' | jq -e '.settings.rules == "catch"'
    assert_equal "$(ask step '{"game":1,"seconds":5,"keys":[1,0]}' | jq -r .task)" 'Stop 1 of 2: Card'
    assert_equal "$(ask step '{"game":1,"seconds":5,"go":[1,1]}' | jq -r .task)" 'Stop 2 of 2: Exit'
    assert_equal "$(ask step '{"game":1,"seconds":5,"go":[12,1]}' | jq -r .outcome)" 'You win: the mission is done'
    assert_equal "$(query 'SELECT stops_reached, caught FROM episodes')" '2|0'
}

# lead CODE [MEMBERS]
lead() {
    ask study "{\"participant\":\"$1\"${2:+,$2}}"
}

# finish_game CODE: plays the participant's game out, and leaves all that was sent in sent.json.
finish_game() {
    local game
    game=$(lead "$1" '"practised":true' | tee -a sent.json | sed 's/.*"started":{"game":\([0-9]*\).*/\1/')
    ask step "{\"game\":$game,\"seconds\":9}" >>sent.json
}

@test "a study's orders are balanced, its games pair, and nothing sent names a strategy" {
    printf '%s\n' search propagate diffuse cheat >study.csv
    serve --grid 12,9 --study study.csv --duration 0.2
    for code in a b c d e f; do
        for round in 1 2 3; do
            finish_game $code
            lead $code "\"round\":$round,\"rating\":$round" >>sent.json
        done
    done
    run -1 grep -E 'propagate|diffuse|cheat|belief|road map' sent.json
    ask start '{}' | grep -q 'no such request'
    assert_equal "$(query 'SELECT DISTINCT count(*) FROM trials GROUP BY condition, trial')" 2
    assert_equal "$(query 'SELECT DISTINCT count(*) FROM trials a JOIN trials b ON a.participant = b.participant
        AND b.trial = a.trial + 1 GROUP BY a.condition, b.condition')" 2
    assert_equal "$(summarize liveview.db --compare search=cheat --measures rating --format json |
        jq -c 'map(select(.search != "cheat") | [.search, .pairs, .rating_mean])')" '[["diffuse",6,2],["propagate",6,2]]'
}

@test "a study goes on after a restart, at the rating or the game that is due" {
    printf '%s\n' 'Pilot study' 'Search,Own Eyes,Notes' random,yes,easy cheat,yes,hard >study.csv
    for due in '["play",0]' '["rate",1]' '["play",2]'; do
        serve --grid 12,9 --study study.csv --duration 0.2
        assert_equal "$(lead P1 | jq -c '[.step, .round]')" "$due"
        if [ "$due" = '["rate",1]' ]; then lead p1 '"round":1,"rating":5'; else finish_game P1; fi
        stop
    done
    assert_equal "$(query 'SELECT participant, search, rating FROM episodes ORDER BY 2' | paste -sd' ')" \
        'P1|cheat| P1|random|5.0'
    printf '%s\n' search diffuse cheat >study.csv
    serve --grid 12,9 --study study.csv
    lead P1 | grep -q 'used in another study'
}

@test "a study's file is checked before anyone plays" {
    while IFS='|' read -r rows message; do
        tr ' ' '\n' <<<"$rows" >study.csv
        run timeout 60 liveview --grid 8,6 --study study.csv </dev/null
        assert_failure
        assert_output --regexp "$message"
    done <<'CASES'
search|has no conditions
search cheat psychic|study.csv:3: .*psychic
serch cheat|study.csv:2: .*serch
search,role cheat,thief|study.csv:2: role is "thief"
search cheat cheat|study.csv:3: an earlier row is the same
search scripted|study.csv:2: .*patrols
map,search moon,cheat|no map "moon"
CASES
}

@test "through one agent's eyes, nothing unseen is sent" {
    printf 'POLYGON((0 0,20 0,20 10,0 10,0 0),(9 1,11 1,11 9,9 9,9 1))' >split.wkt
    printf '%s\n' team,agent,x,y,heading hider,0,3,5,0 guard,0,17,5,0 guard,1,6,5,0 >starts.csv
    map2poly split.wkt -o level.sk
    serve level.sk starts=starts.csv --guards 2 --sight 30
    ask start '{"role":"hider"}' >/dev/null
    guards() {
        ask step "{\"game\":1,\"ownEyes\":$1}" | grep -o '"label":"guard",[^[]*\[[^]]*' | awk -F'[' '{ print split($2, x, ",") }'
    }
    assert_equal "$(guards false)" 2
    assert_equal "$(guards true)" 1
}

@test "bad flags and input are refused before anything is served" {
    run -2 liveview --grid 0,5
    assert_output --partial "--grid must be"
    run -2 liveview --grid 5,5 --save games.sk
    assert_output --partial "must name a database"
    run -2 liveview --grid 5,5 --search psychic
    run -1 liveview </dev/null
}
