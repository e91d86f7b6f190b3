#!/usr/bin/env bats
load helpers

BUILT=${SKULK_BUILD:-$ROOT/build}

# The released declarations that a header lacks.
missing_from() {
    "$ROOT/tests/support/declarations.sh" "$1" >declared
    awk 'NR == FNR { has[$0]; next } !($0 in has)' declared "$ROOT"/tests/fixtures/abi/*.txt
}

@test "no released function or struct of skulk.h has changed" {
    run -0 missing_from "$ROOT/lib/skulk.h"
    assert_output ""
    sed 's/^    bool out; /    int out; /; s/int64_t episode/int episode/' "$ROOT/lib/skulk.h" >changed.h
    run -0 missing_from changed.h
    assert_line --regexp '^typedef struct .* skulk_agent;$'
    assert_line --partial 'bool skulk_game_start('
}

@test "the shared library has a soname, and exports the header's functions and nothing else" {
    run -0 readelf -d "$BUILT/libskulk.so.1"
    assert_output --partial 'soname: [libskulk.so.1]'
    refute_output --regexp 'sqlite|geos|csv'
    diff <(nm -D --defined-only "$BUILT/libskulk.so.1" | awk '{ print $3 }' | sort) \
        <("$ROOT/tests/support/declarations.sh" "$ROOT/lib/skulk.h" | grep -oP 'skulk_\w+(?=\()' | sort)
}

@test "a game of release 1 links as it did, and no longer opens with a chase" {
    if grep -qaE '__[at]san_' "$BUILT/libskulk.a"; then
        skip "a sanitized library needs more flags"
    fi
    cc -o game "$ROOT/tests/fixtures/abi/game1.c" -I"$ROOT/lib" -L"$BUILT" -lskulk -lm -pthread
    run -0 ./game
    assert_line --partial "seen for"
    refute_line --regexp '^ 0\.0.*chase'
}

# same_as_simulate LEVEL SETTINGS
same_as_simulate() {
    # shellcheck disable=SC2046 # several flags
    simulate "$1" --quiet --episode 3 --table episodes $(sed -E 's/(\S+)=/--\1 /g' <<<"$2") >row.csv
    assert_equal "$("$BUILT/peers/play" "$1" "$2" | cut -d ' ' -f 1)" "$(printf %.6f,%d,%.6f "$(field alert_pct <row.csv)" \
        "$(field sightings <row.csv)" "$(field end_time <row.csv)")"
}

@test "a level loaded from a stream plays as it does in simulate" {
    map2poly --quiet "$ROOT/data/manor.tmx" --preset stealth --radius 0.3 -o manor.sk
    same_as_simulate manor.sk "search=watchful hide=stroll rules=catch duration=60"
    same_as_simulate manor.sk "search=scripted hide=stroll delay=7 duration=60"
    map2poly --quiet "$ROOT/data/museum.wkt" | skeletonize --prune 3 | segmentize | hidespots -o museum.sk
    same_as_simulate museum.sk "search=diffuse duration=60"
}
