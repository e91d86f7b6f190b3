#!/usr/bin/env bats
load ../cli/helpers
load ../cli/pipelines

# The cluster has network and process namespaces of its own. Nothing outside can reach it, and all
# its processes end with the one that holds them.
setup() {
    common_setup
    local namespaces=(--net --uts --pid --fork --kill-child --mount-proc)
    [ "$(id -u)" = 0 ] || skip "Slurm's node daemon needs root"
    unshare "${namespaces[@]}" true || skip "this machine allows no new namespaces"

    export SLURM_CONF=$PWD/cluster/slurm.conf SLURM_POLL_SECONDS=0.3
    unshare "${namespaces[@]}" "$ROOT/tests/support/slurm.sh" "$PWD/cluster" >cluster.log 2>&1 3>&- &
    holder=$!
    mkdir clients
    for client in sbatch squeue scancel sinfo; do
        printf '#!/bin/sh\nexec nsenter --target %s --net --uts %s "$@"\n' \
            $holder "$(command -v $client)" >clients/$client
    done
    chmod +x clients/*
    PATH=$PWD/clients:$PATH
    for _ in $(seq 200); do
        [ ! -e cluster/ready ] || return 0
        sleep 0.2
    done
    fail "Slurm did not start: $(cat cluster.log cluster/*.log)"
}

teardown() {
    [ -z "${holder-}" ] || kill -KILL "$holder"
}

@test "shards run as a Slurm job array, and a rerun does only what is missing" {
    small_levels
    reruns_only_what_is_missing slurm
    assert_equal "$(grep -c JobState=COMPLETED cluster/jobs.log)" 7
}
