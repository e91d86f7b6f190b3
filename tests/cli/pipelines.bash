# For the suites that run the studies.

# study NAME [ARGUMENT...]: runs a study in the current folder, with a few short episodes.
study() {
    local name=$1
    shift
    make -f "$ROOT/pipelines/$name/Makefile" EPISODES=4 WITHIN= SIMULATE='--duration 5' "$@"
}

# Two small levels, hall.wkt and yard.wkt.
small_levels() {
    echo 'POLYGON((0 0, 20 0, 20 12, 0 12, 0 0), (4 4, 8 4, 8 8, 4 8, 4 4),
        (12 4, 16 4, 16 8, 12 8, 12 4))' >hall.wkt
    echo 'POLYGON((0 0, 16 0, 16 16, 0 16, 0 0), (5 5, 11 5, 11 11, 5 11, 5 5))' >yard.wkt
}

# copy_tools FOLDER: puts a copy of the tools there, and first on PATH.
copy_tools() {
    cp -r "$(dirname "$(command -v simulate)")" "$1"
    PATH=$PWD/$1:$PATH
}

# made: the files that the commands in $output made, sorted, on one line.
made() {
    # shellcheck disable=SC2154 # bats sets it
    sed -nE 's/.*(-o |>)out\/([^ ]+)$/\2/p' <<<"$output" | sort | paste -sd ' '
}

# reruns_only_what_is_missing RUNNER: the checks that GNU parallel and Slurm share.
reruns_only_what_is_missing() {
    local flags=(MAPS='hall.wkt yard.wkt' 'GUARDS=1,2')
    study guards "${flags[@]}" OUT=plain
    flags+=("RUNNER=$1" SHARDS=3)

    # A job dies once, as when a machine goes down.
    copy_tools bin
    mv bin/simulate bin/real
    cat >bin/simulate <<SCRIPT
#!/bin/sh
case "\$*" in *yard*2/3*) mkdir "$PWD/died" 2>/dev/null && exit 1 ;; esac
case "\$*" in *--shard*) echo "\${SLURM_ARRAY_TASK_ID-}\${PARALLEL_SEQ-}" >>"$PWD/tasks" ;; esac
exec "$PWD/bin/real" "\$@"
SCRIPT
    chmod +x bin/simulate

    run -2 study guards "${flags[@]}"
    assert_output --partial "Running 6 shards through $1"
    assert_output --partial "yard.teams.2-of-3.sk did not finish"
    assert_equal "$(sort tasks | paste -sd ' ')" "1 2 3 4 6"
    [ ! -e out/teams.sk ]
    run -1 tablecat --complete 4 out/*/teams.*.sk

    run -0 study guards "${flags[@]}"
    assert_output --partial "Running 1 shard through $1"
    assert_equal "$(wc -l <tasks)" 6
    cmp out/teams.sk plain/teams.sk

    run -0 study guards "${flags[@]}"
    refute_output --partial Running
}
