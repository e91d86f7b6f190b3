#!/usr/bin/env bats
# A sneak's missions, its reasons for failing, and the study that reports them.
load helpers

export PYTHONDONTWRITEBYTECODE=1

# level NAME ELEMENT...: draws NAME.svg and imports it as NAME.sk. It is a corridor 20 by 2 with an
# alcove at its middle, from x 9 to 11, and the mission is to walk its length.
level() {
    cat >"$1.svg" <<EOF
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 22 6">
<path class="wall" fill-rule="evenodd" d="M0 0H22V6H0Z M1 1H21V3H12V5H10V3H1Z"/>
<circle class="player" cx="2" cy="2" r="0.1" data-speed="3"/>
<circle class="exit" id="Van" cx="20" cy="2" r="0.1"/>
${*:2}
</svg>
EOF
    map2poly --quiet "$1.svg" --preset stealth --walls wall --radius 0.3 -o "$1.sk"
}

PORTER='<circle class="guard" id="Porter" cx="20" cy="2" r="0.1" data-speed="2" data-sight="3"
    data-heading="180"/><polyline class="route" points="19,2 3,2" fill="none" data-wait="1"/>'
EYE='<circle class="camera" id="Eye" cx="16" cy="1" r="0.1" data-heading="90" data-sight="5"/>'

sneak() {
    simulate "$1" --search watchful --hide sneak --rules catch --duration 30 --episodes 1 "${@:2}"
}

# measure COLUMN FLAG...
measure() {
    sneak "${@:2}" --table episodes | field "$1" | sort -n | uniq | xargs
}

study() {
    make -s -f "$ROOT/pipelines/heist/Makefile" MAP2POLY='--walls wall' DURATION=30 START_TIMES=0,3 \
        ROUTES=2 EPISODES=4 MOST_MARGIN=1 "$@"
}

@test "a route with a margin forgives a player who is that sloppy, and one without does not" {
    level hall "$PORTER"
    assert_equal "$(measure reached_unseen hall.sk --margin 0.5 --sloppy 0.5 --episodes 30)" 1
    assert_equal "$(measure reached_unseen hall.sk --sloppy 0.5 --episodes 30)" "0 1"
}

@test "the greatest margin has a route, and a quarter more has none" {
    level hall "$PORTER"
    most=$(measure greatest_margin hall.sk --most-margin 10)
    assert_equal "$(measure reached_unseen hall.sk --margin "$most")" 1
    assert_equal "$(measure reached_unseen hall.sk --margin "$(jq -n "$most * 1.25")" 2>/dev/null)" 0
}

@test "a route keeps its clearance from a guard, up to what the alcove allows" {
    level hall "$PORTER"
    jq -en "$(measure closest hall.sk) < 2"
    jq -en "$(measure closest hall.sk --clearance 2) >= 2"
    # The alcove's far corners are 2.8 from the round.
    assert_equal "$(measure impossible hall.sk --clearance 3.5 2>/dev/null)" 1
}

@test "a camera across the way is named and drawn, and the mission is proved impossible" {
    level hall "$EYE"
    run -0 sneak hall.sk --trace-every 1 -o played.sk
    assert_output --regexp 'no unseen route to "Van": impossible\. .*\(1[45]\.[0-9]+, .*camera "Eye"'
    assert_equal "$(tablecat played.sk --table episodes | field impossible)" 1
    visualize played.sk --layers walls,blocked -o blocked.svg
    grep -q 'as far as it gets' blocked.svg
    grep -q 'Eye' blocked.svg
}

@test "a key behind its own door is the reason given" {
    level hall '<line class="door" id="Gate" x1="15" y1="1" x2="15" y2="3" data-key="Brass"/>' \
        '<circle class="key" id="Brass" cx="18" cy="2" r="0.1"/>' "$PORTER"
    run -0 sneak hall.sk -o played.sk
    assert_output --regexp 'to "Brass", stop 1 of 2: impossible\. .*door "Gate" is locked'
    assert_equal "$(tablecat played.sk --table episodes | field reached_unseen)" 0
}

@test "in a sweep, a warning names the settings that it is about" {
    level hall "$EYE"
    run -0 sneak hall.sk --sight-scale 0.1,1 -o played.sk
    assert_equal "$(grep -c 'no unseen route' <<<"$output")" 1
    assert_output --partial '--sight-scale 1'
}

@test "a route's picture gives its waits and its end" {
    level hall "$PORTER"
    sneak hall.sk --clearance 2 --trace -o played.sk
    visualize played.sk --layers walls,traces,times -o route.svg
    grep -q '>waits [0-9]' route.svg
    grep -qF ">ends at $(printf %.1f "$(tablecat played.sk --table episodes | field end_time)") s" route.svg
}

@test "the study reports on a level in its designer's names, which stay text" {
    level hall "${PORTER/id=\"Porter\"/data-name=\"=Rex, \&lt;b\&gt;\"}"
    run -0 study MAPS=hall.svg
    assert_output --partial 'Yes: the mission can be done unseen'
    for part in 'Start to Van' 'Blind spots' 'sloppy player' Medium '<iframe' '=Rex, &lt;b&gt;'; do
        grep -qF "$part" out/report.html || fail "the report has no $part"
    done
    run -1 grep -F 'Rex, <b>' out/report.html
    # With its one guard left out, the corridor is 18 long at a speed of 3.
    assert_near "$(jq -r '.[0].quickest.end_time' out/without.json)" 6 0.5
}

@test "the study fails on an edit that breaks the level, and only then" {
    level old "$PORTER"
    level new "$PORTER" "$EYE"
    run -2 study BEFORE=old.svg AFTER=new.svg
    assert_output --regexp 'The edit broke the level.*camera "Eye"'
    grep -q 'The edit adds Eye\.' out/report.html
    grep -q '>Eye<.*stops the heist' out/report.html
    run -0 study BEFORE=new.svg AFTER=old.svg
    assert_output --partial 'The edit mended the level'
}

@test "the study says what a level without a mission or a guard lacks" {
    run -2 study MAPS="$ROOT/data/museum.wkt" MAP2POLY=
    assert_output --partial 'A heist needs one player, a stop and a guard, and this level has 0, 0 and 0'
    level hall
    run -2 study MAPS=hall.svg
    assert_output --partial 'this level has 1, 1 and 0'
}

@test "cameras alone raise no alarm, and the study does not count that as one" {
    level hall "${EYE/data-sight=\"5\"/data-sight=\"0.5\"}"
    run -0 study MAPS=hall.svg
    assert_output --partial 'with no alarm 100% of the time'
}
