#!/usr/bin/env bats
load helpers
load pipelines

setup() {
    common_setup
    small_levels
}

@test "a study makes again only what a changed level, flag or stage affects" {
    copy_tools bin
    set -- guards MAPS='hall.wkt yard.wkt' GUARDS=1,2
    study "$@" -j 4
    run -0 study "$@"
    assert_equal "$(made)" ""

    touch yard.wkt
    run -0 study "$@"
    assert_equal "$(made)" "chart.svg levels.svg teams.json teams.sk yard/level.sk yard/segments.sk \
yard/skeleton.sk yard/teams.1-of-1.sk yard/walls.sk"

    run -0 study "$@" -n HIDESPOTS='--offset 0.5'
    assert_output --partial "simulate out/hall/level.sk"
    refute_output --regexp 'map2poly|skeletonize|segmentize'

    run -0 study "$@" ALERT=0.001
    assert_equal "$(made)" ""
    assert_output --partial "hall needs 1 guard,"

    touch bin/summarize
    run -0 study "$@"
    assert_equal "$(made)" teams.json
}

@test "a level's image and an outside agent's script are watched" {
    touch hall.pgm agent.py
    set -- guards MAPS=hall.wkt GUARDS=1 SIMULATE="--duration 1 --label 'python3 agent.py'" out/teams.sk
    study "$@"
    touch agent.py
    run -0 study "$@"
    assert_equal "$(made)" "hall/teams.1-of-1.sk teams.sk"
    touch hall.pgm
    run -0 study "$@" -n
    assert_output --partial map2poly
}

@test "more shards than episodes give the same result" {
    study guards MAPS=hall.wkt GUARDS=1 SHARDS=5 out/teams.sk
    study guards MAPS=hall.wkt GUARDS=1 OUT=./plain/ plain/teams.sk
    cmp out/teams.sk plain/teams.sk
}

@test "a file that a killed command left behind is made again" {
    study guards MAPS=hall.wkt out/hall/level.sk
    cp out/hall/level.sk whole.sk
    rm out/.commands/hall/level.sk.sh
    : >out/hall/level.sk
    study guards MAPS=hall.wkt out/hall/level.sk
    cmp whole.sk out/hall/level.sk
}

@test "the commands in a report make the same files" {
    # Its sweep plays on the file of a later step.
    study medusa MAPS=hall.wkt SEARCH=wander,bandit HIDE=still
    python3 -c 'import html, sys; print(html.unescape(sys.stdin.read().split("<pre>")[-1].split("</pre>")[0]))' \
        <out/report.html >commands.sh
    mv out first
    bash -e -o pipefail commands.sh
    diff -r --exclude=.commands --exclude=report.html first out
}

@test "a copied study finds the shared rules, and a level typed beside make -C" {
    cp -r "$ROOT/pipelines/guards" mine
    mkdir -p prefix/share/skulk
    cp -r "$ROOT/pipelines" prefix/share/skulk/
    copy_tools prefix/bin
    make -C mine MAPS=hall.wkt out/hall/level.sk
    assert_equal "$(tablecat mine/out/hall/level.sk --table maps | field area)" 208
}

@test "clean removes what the study made and nothing else" {
    mkdir out
    touch out/notes.txt
    study guards MAPS=hall.wkt out/hall/level.sk
    study guards MAPS=hall.wkt clean
    assert_equal "$(ls -A out)" notes.txt
}

@test "wrong variables are explained" {
    run -2 study guards MAPS=nowhere.wkt
    assert_output --partial 'there is no file "nowhere.wkt"'
    run -2 study guards MAPS='hall.wkt ./hall.wkt'
    assert_output --partial "the same name"
    run -2 study guards RUNNER=pbs
    assert_output --partial "not make, parallel or slurm"
    run -2 study guards SHARDS=0
    assert_output --partial "SHARDS"
    run -2 study guards STEPS=chrat.svg
    assert_output --partial "chrat.svg has no command"
    run -2 study guards OUT=100%
    assert_output --partial "a space or a %"
}

@test "the edit check fails when the level became easier, and only then" {
    echo 'POLYGON((0 0, 20 0, 20 12, 0 12, 0 0))' >open.wkt
    set -- EPISODES=12 SIMULATE='--duration 20 --sight 30'
    run -2 study edit BEFORE=open.wkt AFTER=hall.wkt "$@"
    assert_output --partial "made the level easier"
    grep -q "made the level easier" out/report.html
    run -2 study edit BEFORE=open.wkt AFTER=hall.wkt "$@"
    run -0 study edit BEFORE=hall.wkt AFTER=open.wkt "$@"
    assert_output --partial "made the level harder"
}

@test "the edit check plays guards who walk an edited patrol, and says when it tested nothing" {
    cp "$ROOT"/examples/levels/vault.t[ms]x .
    sed -E 's/(<poly(gon|line) points=")[^"]*/\10,0 0,8/' vault.tmx >edited.tmx
    set -- edit BEFORE=vault.tmx AFTER=edited.tmx EPISODES=2 TOLERANCE=100
    run -0 study "$@" MAP2POLY='--patrols route'
    refute_output --partial 'not tested'
    jq -e '.[1] | .search == "scripted" and .alert_pct_diff != 0' out/comparison.json
    run -0 study "$@"
    assert_output --partial 'The edit was not tested'
}

@test "shards run through GNU parallel, and a rerun does only what is missing" {
    export PARALLEL_HOME=$PWD
    reruns_only_what_is_missing parallel
}

@test "the league ranks by the worst honest opponent, and keeps an entry from knowing its opponent" {
    cat >spy.sh <<'END'
while read -r line; do
    echo "$line" >>told.txt
    case $line in ready) echo "ready 1" ;; act) echo done ;; esac
done
END
    run -0 study league MAPS=hall.wkt SEARCH=wander,propagate,cheat HIDE=still,runner,wary EPISODES=2 \
        HIDER="sh 'spy.sh'"
    assert_output --regexp "least alert share: 1. propagate [0-9.]+%, 2. wander [0-9.]+%\."
    assert_output --regexp "greatest: 1. runner .* your entry"
    assert_output --partial "not the standard league, since it sets SEARCH, HIDE, MAPS"
    grep -q '^setting hide external' told.txt
    run -1 grep -E 'search|wander|propagate|cheat' told.txt
}
