#!/usr/bin/env bats
load ../cli/helpers

@test "no evader survives on clean floor, on many more levels" {
    SKULK_CLEARING_SEEDS=400 "$(dirname "$(command -v simulate)")/../tests/clearing"
}

@test "the search paper's levels are cleared by 19 guards" {
    needs_shared
    local team
    for team in docks:2 brc202d:3 dr_slavers:3 ascent:3 warehouse:3 alien:2 vacant:3; do
        map2poly --quiet --radius 0.212 "$SHARED/search-paper/${team%:*}.wkt" -o level.sk
        simulate level.sk --search sweep --hiders 0 --fov 360 --guards "${team#*:}" --duration 900 \
            --episodes 1 --table episodes >row.csv
        assert_equal "$team $(field cleared_pct <row.csv)" "$team 100"
    done
}
