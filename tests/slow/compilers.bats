load ../cli/helpers

# play_all SIMULATE: every strategy that it lists, for both teams, on a plain and a stealth level.
play_all() {
    local guards hiders rounds=(patrols="$ROOT/data/museum-patrols.csv" starts="$ROOT/data/museum-starts.csv")
    local short=(--quiet --episodes 1 --duration 30 --trace-every 1)
    guards=$(strategies search) hiders=$(strategies hide)
    "$1" museum.sk "${rounds[@]}" "${short[@]}" --search "$guards" --hide random --guards 6 --motion path,compass
    "$1" museum.sk "${short[@]}" --search propagate,diffuse --hide "$hiders" --rays 0,9 --motion path,compass
    "$1" manor.sk "${short[@]}" --search "$guards" --hide stroll --rules catch --hearing 3
    "$1" manor.sk "${short[@]}" --search watchful --hide "$hiders,sneak" --rules catch --duration 150
}

strategies() {
    simulate --help=table | awk -F '\t' -v flag="$1" '$1 == flag { print $4 }' | tr , '\n' |
        grep -vE '^(external|sneak)' | paste -sd ,
}

@test "gcc and clang, with wide vectors and without, play the same episodes under every strategy" {
    map2poly --quiet --radius 0.212 "$ROOT/data/museum.wkt" | skeletonize | segmentize | hidespots |
        coverpoints --quiet >museum.sk
    map2poly --quiet --radius 0.3 --preset stealth "$ROOT/data/manor.tmx" | skeletonize | segmentize |
        hidespots | coverpoints --quiet >manor.sk
    play_all simulate >expected
    assert grep -q ,planner,random, expected
    make -s -j"$(nproc)" -C "$ROOT" BUILD="$PWD/clang" CC=clang "$PWD/clang/bin/simulate"
    play_all clang/bin/simulate | cmp - expected
    rm -r clang/obj/lib/{sim,strategies}
    make -s -j"$(nproc)" -C "$ROOT" BUILD="$PWD/clang" CC=clang CPPFLAGS=-DSK_NO_WIDE_VECTORS \
        "$PWD/clang/bin/simulate"
    play_all clang/bin/simulate | cmp - expected
}

@test "each allocation may fail, under every strategy" {
    "${SKULK_BUILD:-$ROOT/build}/tests/api_memory" every
}
