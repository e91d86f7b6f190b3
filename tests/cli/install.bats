#!/usr/bin/env bats
load helpers
load install

# The build under test is installed as it is, never built again.
make_here() {
    make -s -C "$ROOT" BUILD="${SKULK_BUILD:-build}" --assume-old=installable "$@"
}

setup_file() {
    make_here install DESTDIR="$BATS_FILE_TMPDIR/staging area" PREFIX=/opt/skulk
    mv "$BATS_FILE_TMPDIR/staging area/opt/skulk" "$BATS_FILE_TMPDIR/prefix"
    export INSTALLED=$BATS_FILE_TMPDIR/prefix
}

# completions WORD...: what Tab offers after these words.
completions() {
    # shellcheck source=/dev/null
    source "$INSTALLED/share/bash-completion/completions/$1"
    # shellcheck disable=SC2034 # the completion reads them
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY
    "_skulk_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

@test "the installed tools, studies and library work outside the checkout" {
    if grep -qaE '__[at]san_' "$INSTALLED/lib/libskulk.a"; then
        skip "a sanitized library needs more than pkg-config's flags"
    fi
    assert_installation_works "$INSTALLED"
    assert_equal "$(head -n 1 "$INSTALLED/lib/pkgconfig/skulk.pc")" prefix=/opt/skulk
}

@test "the README's study works in any folder, but a level of the user's own comes first" {
    PATH=$INSTALLED/bin:/usr/bin:/bin
    run -0 "$ROOT/tests/support/manual.sh" quick . "$INSTALLED/share/doc/skulk/README.md"
    assert_output --partial "skulk's own: $INSTALLED/share/skulk/data/"
    assert_output --partial alert_pct_mean
    mkdir data
    echo 'POLYGON((0 0, 2 0, 2 2, 0 2, 0 0))' >data/museum.wkt
    assert_equal "$(map2poly data/museum.wkt --table maps | field area)" 4
    run -1 map2poly data/nowhere.wkt
}

@test "the installed headers compile together, and none is private" {
    local headers=$INSTALLED/include/skulk
    find "$headers" -name '*.h' -printf '#include "%P"\n' | sort >all.c
    assert grep -q sim/strategy.h all.c
    refute grep -q sim/engine.h all.c
    refute grep -rq '^/\* Private' "$headers"
    cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -I"$headers" -I"$INSTALLED/include" all.c
}

@test "no two headers, private ones included, give one name to different things" {
    find "$ROOT/lib" -name '*.h' -printf '#include "%P"\n' | sort >all.c
    cc -std=c11 -D_GNU_SOURCE -fsyntax-only -I"$ROOT/lib" -I"$SKULK_BUILD/gen" all.c
}

@test "an include that goes up the layers, or to a private header, is refused" {
    mkdir -p lib/geom lib/sim
    echo '/* Private to lib/geom. */' >lib/geom/inner.h
    echo '/* For all. */' | tee lib/geom/point.h >lib/sim/world.h
    echo '#include "geom/point.h"' >lib/sim/fine.c
    "$ROOT/mk/layers.sh"
    echo '#include "sim/world.h"' >lib/geom/up.c
    echo '#include "geom/inner.h"' >lib/sim/prying.c
    run -123 "$ROOT/mk/layers.sh"
    assert_line --partial "lib/geom/up.c:1: geom may not use sim"
    assert_line "lib/sim/prying.c:1: geom/inner.h is private"
}

@test "every tool has a man page with examples and all its options" {
    for tool in "$INSTALLED"/bin/*; do
        MANWIDTH=200 LC_ALL=C.UTF-8 man --warnings -M "$INSTALLED/share/man" "${tool##*/}" >page 2>warnings
        assert_equal "$(cat warnings)" ""
        grep -qx EXAMPLES page || fail "$tool has no examples"
        for flag in $("$tool" --help=table | cut -f 1); do
            grep -qE -- "^ +(-., )?--$flag( |\$)" page || fail "$tool lacks --$flag"
        done
    done
}

@test "bash completes flags, values, and the last value of a list" {
    assert_equal "$(completions summarize --com)" --compare
    assert_equal "$(completions summarize --format la)" latex
    assert_equal "$(completions summarize --format = j)" json
    assert_equal "$(completions simulate --search cheat,dif)" cheat,diffuse
    assert_equal "$(completions summarize stu)" ""
}

@test "uninstall removes what install put there, and nothing else" {
    cp -r "$INSTALLED" prefix
    touch prefix/bin/other prefix/share/skulk/data/mine.wkt
    make_here uninstall PREFIX="$PWD/prefix"
    assert_equal "$(find prefix -type f | sort | paste -sd ' ')" \
        "prefix/bin/other prefix/share/skulk/data/mine.wkt"
}
