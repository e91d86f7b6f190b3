#!/usr/bin/env bats
load ../cli/helpers
load ../cli/pipelines

assert_whole_report() {
    for part in '<table>' 'data:image/svg+xml' '<iframe' 'simulate out/'; do
        grep -qF "$part" out/report.html || fail "the report has no $part"
    done
}

@test "the search study judges each of the paper's claims" {
    study search -j 2 EPISODES=10 SIMULATE='--duration 40'
    assert_whole_report
    assert_equal "$(grep -c 'class="verdict' out/report.html)" 17
    grep -q 'with --apart guards' out/report.html
    run -1 cmp out/strategies.json out/printed.json
    grep -q 'overlap more.</td><td class="verdict holds">' out/report.html
    # Our warehouse only shares its name with the paper's.
    grep -q 'Warehouse and Vacant.</td><td class="verdict open">not tested' out/report.html
}

@test "the search study does not call a difference close when no difference could be clear" {
    small_levels
    study search MAPS='hall.wkt yard.wkt'
    grep -q 'overlap more.</td><td class="verdict open">not tested.*it takes n = 8' out/report.html
    run -1 grep 'Too close' out/report.html
}

@test "the search study knows the paper's levels and quotes Table I" {
    needs_shared
    study search MAPS="$SHARED/search-paper/warehouse.wkt"
    grep -q '504, 192, 14 ms, 4 ms' out/report.html
}

@test "the tournament plays every guard strategy against every hider" {
    small_levels
    study medusa MAPS='hall.wkt yard.wkt'
    assert_whole_report
    assert_equal "$(jq -c '[length, (map(.episodes) | unique)]' out/matches.json)" '[36,[8]]'
}

@test "the gaps study scores each style as gaplabel does" {
    run -0 study gaps MAPS="$ROOT/data/dockyard.wkt" EPISODES=2 SIMULATE='--duration 120'
    assert_output --regexp 'dockyard: [a-z]+ predicts best'
    assert_whole_report
    assert_equal "$(jq length out/comparison.json)" 7
    assert_near "$(jq '.[] | select(.style == "simple") | .error_mean' out/comparison.json)" \
        "$(grep -E '^map|,simple,' out/scores.csv | field error_mean)" 0.001
}

@test "the swap study compares an outside road map with ours" {
    small_levels
    study swap MAPS='hall.wkt yard.wkt' SIMULATE='--duration 20'
    assert_whole_report
    assert_equal "$(jq -c 'map(select(.skeleton == "outside.csv" and .pairs == 4)) | length' \
        out/comparison.json)" 4
    jq -e 'any(.alert_pct_diff != null and .alert_pct_diff != 0)' out/comparison.json
}

@test "a level's name stays text in a report" {
    small_levels
    study guards MAPS=hall.wkt MAP2POLY="--name '<b>&'" GUARDS=1,2
    assert_whole_report
    grep -qF '&lt;b&gt;&amp;' out/report.html
    run -1 grep -F '<b>&' out/report.html
}

@test "the dial's answer holds on yet another seed, and an alert out of reach fails" {
    small_levels
    set -- dial MAPS=hall.wkt SIMULATE='--duration 60' TOLERANCE=4 TUNING_EPISODES=60
    run -0 study "$@" ALERT=30
    assert_output --partial ": confirmed."
    assert_whole_report
    read -ra flags <out/hall/flags.txt
    assert_near "$(simulate out/hall/level.sk "${flags[@]}" --duration 60 --seed 99 --episodes 200 |
        summarize | field alert_pct_mean)" 30 4
    run -2 study "$@" ALERT=99.9 TOLERANCE=0.05 TUNING_EPISODES=5 FRESH_EPISODES=10
    assert_output --partial ": missed."
}

@test "the heist study finds the bank's chokepoint, its hardest camera and settings that hold" {
    needs_shared
    run -0 make -s -f "$ROOT/pipelines/heist/Makefile" MAPS="$SHARED/stealth/heist.tmx" \
        MAP2POLY='--walls Walls,shelf --low-walls glass,window,desk'
    assert_output --partial 'Yes: the mission can be done unseen'
    assert_output --regexp 'chokepoints.*VaultDoor'
    assert_whole_report
    assert_equal "$(jq -r 'max_by(.safest.greatest_margin | tonumber).name' out/without.json)" CamVault
    jq -e 'map(.fresh) | .[0] > .[1] and .[1] > .[2]' out/settings.json
}
