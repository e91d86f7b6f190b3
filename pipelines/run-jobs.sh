#!/bin/bash
# Usage: run-jobs.sh parallel|slurm FOLDER
#        run-jobs.sh write COMMAND RECORD
#
# Runs each FOLDER/*.sh through GNU parallel or as a Slurm job array, and waits for them. A job that
# succeeds is removed; one that fails leaves its messages in a .log beside it. PARALLEL_FLAGS and
# SBATCH_FLAGS are passed on. Every machine must see this folder and the tools at the same paths.
# `write` prints a job: it runs COMMAND here, with this PATH, and then copies it to RECORD.
set -euo pipefail
shopt -s nullglob

# Slurm's default MaxArraySize allows no more; beyond it, a task runs several jobs.
largest_array=1000

run_job() {
    bash "$1" >"${1%.sh}.log" 2>&1 && rm "$1" "${1%.sh}.log"
}

through_parallel() {
    # shellcheck disable=SC2086 # several flags
    parallel ${PARALLEL_FLAGS-} --quote "$self" job :::: "$folder/list" || true
}

through_slurm() {
    local id queued cluster=()
    # Slurm reads a % in the name of its output as a pattern, unless it is doubled.
    # shellcheck disable=SC2086 # several flags
    id=$(sbatch --parsable --job-name=skulk --array="1-$tasks" \
        --output="${folder//%/%%}/slurm-%a.out" ${SBATCH_FLAGS-} "$self" task "$folder" "$tasks")
    [[ $id != *";"* ]] || cluster=("--clusters=${id#*;}")
    id=${id%%;*}
    # The user's own filters would hide the array from these two.
    unset "${!SQUEUE_@}" "${!SCANCEL_@}"
    # shellcheck disable=SC2064 # the id is known now
    trap "scancel ${cluster[*]} $id; exit 130" INT TERM HUP
    echo "Waiting for Slurm job $id." >&2
    # Asking for the job by its id fails once Slurm has forgotten it, just as when Slurm is busy.
    until queued=$(squeue "${cluster[@]}" --all --me --noheader --format=%F) &&
        ! grep -qx "$id" <<<"$queued"; do
        sleep "${SLURM_POLL_SECONDS:-10}" &
        wait $!
    done
}

# Runs every Nth job, and fails if any does.
run_task() {
    local job status=0
    while read -r job; do
        run_job "$job" </dev/null || status=1
    done < <(awk -v task="$SLURM_ARRAY_TASK_ID" -v n="$2" 'NR % n == task % n' "$1/list")
    return $status
}

report_failures() {
    local i job slurm_says why log failed=0
    for i in "${!jobs[@]}"; do
        job=${jobs[i]%.sh} slurm_says=$folder/slurm-$((i % tasks + 1)).out why=
        [ -f "$job.sh" ] || continue
        failed=$((failed + 1))
        if grep -qs 'DUE TO TIME LIMIT' "$slurm_says"; then
            why=": Slurm stopped it at its time limit. Raise --time in SBATCH_FLAGS, or SHARDS"
        fi
        echo "${job##*/} did not finish$why." >&2
        for log in "$job.log" "$slurm_says"; do
            [ ! -f "$log" ] || sed 's/^/    /' "$log" >&2
        done
    done
    [ $failed != 0 ] || return 0
    echo "$failed of ${#jobs[@]} failed. The same command again runs only what is missing." >&2
    return 1
}

case $1 in
write)
    printf 'set -e -o pipefail\ncd %q\nexport PATH=%q\n%s\n' "$PWD" "$PATH" "$2"
    printf 'printf "%%s\\n" %q >%q\n' "$2" "$3"
    ;;
job) run_job "$2" ;;
task) run_task "$2" "$3" ;;
parallel | slurm)
    self=$(realpath "$0")
    folder=$(realpath "$2")
    jobs=("$folder"/*.sh)
    [ ${#jobs[@]} != 0 ] || exit 0
    tasks=$((${#jobs[@]} < largest_array ? ${#jobs[@]} : largest_array))
    program=${1/slurm/sbatch}
    if ! command -v "$program" >/dev/null; then
        echo "RUNNER=$1 needs $program, which is not on PATH." >&2
        exit 1
    fi
    echo "Running ${#jobs[@]} shard${jobs[1]+s} through $1." >&2
    printf '%s\n' "${jobs[@]}" >"$folder/list"
    "through_$1"
    report_failures
    ;;
*)
    echo "Usage: run-jobs.sh parallel|slurm FOLDER" >&2
    exit 2
    ;;
esac
