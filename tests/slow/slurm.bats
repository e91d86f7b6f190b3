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

# slow_shards SECONDS: each shard waits that long before it starts.
slow_shards() {
    mkdir slow
    cp -s "$(dirname "$(command -v simulate)")"/* slow/
    rm slow/simulate
    printf '#!/bin/sh\ncase "$*" in *"--events none"*) sleep %s ;; esac\nexec "%s" "$@"\n' \
        "$1" "$(command -v simulate)" >slow/simulate
    chmod +x slow/simulate
    PATH=$PWD/slow:$PATH
}

@test "shards run as a Slurm job array, and a rerun does only what is missing" {
    small_levels
    reruns_only_what_is_missing slurm
    assert_equal "$(grep -c JobState=COMPLETED cluster/jobs.log)" 6
    assert_equal "$(grep -c JobState=FAILED cluster/jobs.log)" 1
}

@test "jobs are awaited in a hidden partition, whatever squeue is told to show" {
    small_levels
    slow_shards 3
    # Root sees every partition, so squeue runs as a plain user, who can still reach the cluster's files.
    cat >clients/squeue <<SCRIPT
#!/bin/bash
exec nsenter --target $holder --net --uts setpriv --reuid 65534 --inh-caps +dac_override \\
    --ambient-caps +dac_override /usr/bin/squeue "\${@/--me/--user=root}"
SCRIPT
    SQUEUE_PARTITION=all SQUEUE_STATES=failed study guards MAPS=hall.wkt GUARDS=1 RUNNER=slurm SHARDS=1 \
        SBATCH_FLAGS=--partition=private
    grep -q 'Partition=private' cluster/jobs.log
}

@test "a job that reaches its time limit says so, also in a folder with a % in its name" {
    mkdir 100%j
    cd 100%j
    small_levels
    slow_shards 600
    run -2 study guards MAPS=hall.wkt GUARDS=1 RUNNER=slurm SHARDS=1 SBATCH_FLAGS=--time=1
    assert_output --partial "hall.teams.1-of-1.sk did not finish: Slurm stopped it at its time limit"
}
