load ../cli/helpers

@test "gcc and clang, with wide vectors and without, play the same episodes" {
    map2poly --quiet --radius 0.212 "$ROOT/data/museum.wkt" | skeletonize | segmentize | hidespots >level.sk
    local flags=(level.sk --search 'propagate,diffuse,random' --hide 'farthest,random'
        --motion 'path,compass' --rays '0,9' --episodes 1 --duration 60 --trace-every 1)
    simulate "${flags[@]}" >expected.sk
    make -s -j"$(nproc)" -C "$ROOT" BUILD="$PWD/clang" CC=clang "$PWD/clang/bin/simulate"
    clang/bin/simulate "${flags[@]}" | cmp - expected.sk
    rm -r clang/obj/lib/{sim,strategies}
    make -s -j"$(nproc)" -C "$ROOT" BUILD="$PWD/clang" CC=clang CPPFLAGS=-DSK_NO_WIDE_VECTORS \
        "$PWD/clang/bin/simulate"
    clang/bin/simulate "${flags[@]}" | cmp - expected.sk
}
