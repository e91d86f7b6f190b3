#!/usr/bin/env bats
load ../cli/helpers

@test "skeletons keep their promises on twenty times the seeded levels" {
    "${SKULK_BUILD:-$ROOT/build}/tests/skeleton" 20
}
