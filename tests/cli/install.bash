# For the suites that check an installation.

# The main job, with only the tools in PREFIX/bin, and a game built against that PREFIX.
assert_installation_works() {
    local prefix=$1
    (
        PATH=$prefix/bin:/usr/bin:/bin
        map2poly "$prefix/share/skulk/data/dockyard.wkt" | skeletonize | segmentize | hidespots |
            simulate --search propagate,cheat --episodes 2 --duration 10 | summarize >summary.csv
    )
    assert_equal "$(field search <summary.csv | paste -sd ' ')" "cheat propagate"

    cp -r "$prefix/share/skulk/pipelines/guards" .
    PATH=$prefix/bin:/usr/bin:/bin make -C guards GUARDS=1,2 EPISODES=2 SIMULATE='--duration 2' \
        MAPS="$prefix/share/skulk/data/museum.wkt"
    grep -q museum guards/out/report.html

    local flags
    flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --define-variable=prefix="$prefix" \
        --cflags --libs skulk)
    # shellcheck disable=SC2086 # several flags
    cc -std=c11 -Wall -Wextra -Werror -o game "$prefix/share/skulk/examples/game.c" $flags
    run -0 ./game
    assert_output --regexp '[0-9]'

    ./game >static.txt
    flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --define-variable=prefix="$prefix" \
        --cflags --libs skulk-shared)
    # shellcheck disable=SC2086 # several flags
    cc -o game "$prefix/share/skulk/examples/game.c" $flags -Wl,-rpath,"$prefix/lib"
    [[ $(readelf -d game) == *libskulk.so.1* ]]
    ./game | cmp - static.txt
}
