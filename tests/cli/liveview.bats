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
start|{"settings":{"search":"propagate"}}|segmentize
start|{"settings":{"search":"external","search-command":"touch ran"}}|--search-command
start|{"role":"hider","settings":{"hiders":"0"}}|no hider to play
gap|{"walls":[[1,"x"]]}|a pair of numbers
gap|{"from":[1e300,0],"to":[1,1]}|click where
gap|{"from":[0,0],"to":[7,5],"steps":3}|the shortest walk takes 12 s
gap|{"from":[0,0],"to":[7,5],"steps":900000}|the limit is 256 MB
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
    run -0 summarize liveview.db --by search,duration
    assert_line --regexp '^player\+propagate,2,2,'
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
