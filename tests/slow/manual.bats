#!/usr/bin/env bats
load ../cli/helpers
load ../cli/manual

@test "the long commands in the README and the manual run" {
    mapfile -t pages < <(grep -lE '^ *```sh slow$' "$ROOT/README.md" "$ROOT"/docs/*.md)
    [ ${#pages[@]} != 0 ]
    run_pages 'quick slow' "${pages[@]}"
}
