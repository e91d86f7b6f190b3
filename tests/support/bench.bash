# For the benchmarks of simulate. It leaves the caller in a folder that is removed at the end.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
shared=$(realpath -m "${SKULK_SHARED:-$root/../shared}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# needs PATH: ends the benchmark if the reference data lacks it.
needs() {
    [ -e "$shared/$1" ] || { echo "skipped: $1 is absent from ../shared" && exit 0; }
}

# cost COMMAND...: prints its processor seconds and peak megabytes. Its output is left in `out`.
cost() {
    local TIMEFORMAT='%3U %3S' # GNU time cuts each down to a hundredth
    { time /usr/bin/time -o peak -f %M "$@" >out 2>log </dev/null; } 2>seconds ||
        { cat log >&2 && return 1; }
    paste seconds peak | awk '{ printf "%.3f %.0f\n", $1 + $2, $3 / 1024 }'
}

# race ROUNDS FLAGS...: runs simulate with each string of flags in turn, on one thread, and prints on
# one line the least seconds and the megabytes of each.
race() {
    local flags
    for _ in $(seq "$1"); do
        for flags in "${@:2}"; do
            # shellcheck disable=SC2086 # the flags are words
            cost simulate --threads 1 --events none $flags || return
        done
    done | awk -v count=$(($# - 1)) '
        { i = (NR - 1) % count; if (NR <= count || $1 < seconds[i]) { seconds[i] = $1; peak[i] = $2 } }
        END { for (i = 0; i < count; i++) printf "%s %s ", seconds[i], peak[i]; print "" }'
}
