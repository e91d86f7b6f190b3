#!/usr/bin/env bats
load ../cli/helpers
load ../cli/manual

@test "the commands in the README and the manual run, the long ones too" {
    run_pages 'quick slow' "$ROOT/README.md" "$ROOT"/docs/*.md
}

@test "the man pages' examples run" {
    run_pages quick "$ROOT"/docs/man/*.scd
}
