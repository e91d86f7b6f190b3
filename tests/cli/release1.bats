#!/usr/bin/env bats
load helpers

@test "every strategy gives release 1's bytes" {
    "$ROOT/tests/support/every_strategy.sh" | diff "$ROOT/tests/fixtures/version1/every-strategy.txt" -
}
