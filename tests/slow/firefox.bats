#!/usr/bin/env bats
load ../cli/helpers

@test "the pages pass their tests in Firefox too" {
    SKULK_BROWSER=firefox SKULK_TEST_FILTER='' "$ROOT/tests/browser/run"
}
