#!/usr/bin/env bats
load ../cli/helpers
load ../cli/install

# One clone of the last commit, in which a new user follows the README and then the manual.
setup_file() {
    git -C "$ROOT" rev-parse HEAD >/dev/null || skip "this is no git checkout"
    export CLONE=$BATS_FILE_TMPDIR/skulk NEW_HOME=$BATS_FILE_TMPDIR/home
    git clone --quiet "file://$ROOT" "$CLONE"
    mkdir "$NEW_HOME"
    [ ! -d "$SHARED" ] || ln -s "$(dirname "$SHARED")" "$BATS_FILE_TMPDIR/shared"
    grep -lE '^ *```sh checkout$' "$CLONE/README.md" "$CLONE"/docs/*.md | while read -r page; do
        HOME=$NEW_HOME PATH=/usr/sbin:/usr/bin:/bin MAKEFLAGS=-j$(nproc) \
            "$ROOT/tests/support/manual.sh" checkout "$CLONE" "$page" >/dev/null
    done
}

@test "from a clone, the main job runs outside the checkout" {
    make -s -C "$CLONE" install PREFIX="$PWD/prefix"
    assert_installation_works "$PWD/prefix"
}

@test "from the Debian package, the main job runs outside the checkout" {
    package=$(echo "$CLONE"/build/skulk_*.deb)
    run -0 dpkg-deb --field "$package" Depends
    assert_output --partial libsqlite3-0
    run -0 apt-get install --simulate --no-install-recommends "$package"
    assert_output --regexp 'Inst skulk|skulk is already'
    dpkg-deb --extract "$package" root
    assert_installation_works "$PWD/root/usr"
}

@test "lintian finds no error in the Debian package" {
    lintian --fail-on error "$CLONE"/build/skulk_*.deb
}

@test "the source archive holds the whole commit" {
    tar -xzf "$CLONE"/build/skulk-*.tar.gz
    diff <(cd skulk-*/ && find . ! -type d -printf '%P\n' | sort) <(git -C "$CLONE" ls-files | sort)
    make -s -C skulk-*/ build/obj/tools/summarize.o
}
