# What every bats suite loads. Each test starts in an empty folder, with the tools on PATH.
bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SHARED=${SKULK_SHARED:-$ROOT/../shared}/data
export ROOT SHARED PATH=${SKULK_BUILD:-$ROOT/build}/bin:$PATH

# A suite with a setup of its own calls this first.
common_setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

setup() {
    common_setup
}

needs_shared() {
    [ -d "$SHARED" ] || skip "the reference data in ../shared is absent"
}

# use_python NAME: for slow tests. Puts first on PATH a Python that has the PyPI packages of
# tests/slow/requirements/NAME.txt.
use_python() {
    local folder=${SKULK_BUILD:-$ROOT/build}/venv/$1
    "$ROOT/mk/venv.sh" "$ROOT/tests/slow/requirements/$1.txt" "$folder"
    PATH=$folder/bin:$PATH
}

# assert_near ACTUAL EXPECTED TOLERANCE
assert_near() {
    awk -v a="$1" -v b="$2" -v t="$3" 'BEGIN { exit !(a ~ /[0-9]/ && a - b <= t && b - a <= t) }' ||
        fail "'$1' is not within $3 of $2"
}

# field NAME: that column of the unquoted CSV on standard input, without its header.
field() {
    awk -F, -v name="$1" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; if (!at) exit 1; next }
        { print $at }'
}
