#!/usr/bin/env bats
load ../cli/helpers

BUILT=${SKULK_BUILD:-$ROOT/build}

# plays_as_here COMMAND...: tests/peers/play.c for another system, under every strategy.
plays_as_here() {
    map2poly --quiet "$ROOT/data/manor.tmx" --preset stealth --radius 0.3 -o manor.sk
    local games=("search=watchful hide=stroll rules=catch duration=90" "search=scripted hide=sneak") name
    for name in $(simulate --help=table | awk -F '\t' '$1 == "search" || $1 == "hide" {
            n = split($4, names, ","); for (i = 1; i <= n; i++) print $1 "=" names[i] }' |
        grep -v 'external\|sneak'); do
        games+=("duration=20 search=scripted hide=stroll $name")
    done
    "$BUILT/peers/play" manor.sk "${games[@]}" >here.txt
    [ "$(sort -u here.txt | wc -l)" -gt 20 ]
    "$@" manor.sk "${games[@]}" | tr -d '\r' >there.txt
    diff here.txt there.txt
}

@test "WebAssembly plays the same episodes, in Node" {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to "$ROOT" "$BUILT")" wasm
    cat >run.js <<'END'
const args = process.argv.slice(2);
const wasi = new (require("wasi").WASI)({ version: "preview1", args, preopens: { ".": "." } });
WebAssembly.instantiate(require("fs").readFileSync(args[0]), { wasi_snapshot_preview1: wasi.wasiImport })
    .then(({ instance }) => (process.exitCode = wasi.start(instance)));
END
    # Node's fast calls into WASI can crash it: https://github.com/nodejs/node/issues/46777
    plays_as_here node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 \
        run.js "$BUILT/wasm/play.wasm"
}

@test "the page shows watchful guards with no server" {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to "$ROOT" "$BUILT")" wasm
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$PWD/profile")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    chromium "${flags[@]}" --virtual-time-budget=3000 --dump-dom "file://$BUILT/wasm/index.html" >page.html
    grep -qE '<output>[0-9.]+ s: patrolling, ' page.html
}

@test "the Windows DLL plays the same episodes, under Wine" {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to "$ROOT" "$BUILT")" windows
    export WINEPREFIX=$BUILT/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    plays_as_here wine "$BUILT/windows/play.exe"
}
