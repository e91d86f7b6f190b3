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
    local tasks=$((${#jobs[@]} < largest_array ? ${#jobs[@]} : largest_array)) id queued
    # shellcheck disable=SC2086 # several flags
    id=$(sbatch --parsable --job-name=skulk --array="1-$tasks" --output="$folder/slurm-%a.out" \
        ${SBATCH_FLAGS-} "$self" task "$folder" "$tasks")
    id=${id%%;*}
    # shellcheck disable=SC2064 # the id is known now
    trap "scancel $id; exit 130" INT TERM HUP
    echo "Waiting for Slurm job $id." >&2
    # Asking for the job by its id fails once Slurm has forgotten it, just as when Slurm is busy.
    until queued=$(squeue --noheader --me --format=%F) && ! grep -qx "$id" <<<"$queued"; do
        sleep "${SLURM_POLL_SECONDS:-10}" &
        wait $!
    done
}

report_failures() {
    local left=("$folder"/*.sh) job
    [ ${#left[@]} != 0 ] || return 0
    for job in "${left[@]}"; do
        echo "$(basename "$job" .sh) did not finish." >&2
        [ ! -f "${job%.sh}.log" ] || sed 's/^/    /' "${job%.sh}.log" >&2
    done
    echo "${#left[@]} of ${#jobs[@]} failed. The same command again runs only what is missing." >&2
    return 1
}

case $1 in
write)
    printf 'set -e -o pipefail\ncd %q\nexport PATH=%q\n%s\n' "$PWD" "$PATH" "$2"
    printf 'printf "%%s\\n" %q >%q\n' "$2" "$3"
    ;;
job) run_job "$2" ;;
task)
    awk -v task="$SLURM_ARRAY_TASK_ID" -v tasks="$3" 'NR % tasks == task % tasks' "$2/list" |
        while read -r job; do run_job "$job" </dev/null || true; done
    ;;
parallel | slurm)
    self=$(realpath "$0")
    folder=$(realpath "$2")
    jobs=("$folder"/*.sh)
    [ ${#jobs[@]} != 0 ] || exit 0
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
