# For the tests of map2poly.
FIXTURES=$ROOT/tests/fixtures/levels
EXAMPLES=$ROOT/examples/levels
export FIXTURES EXAMPLES

# measure COLUMN ARGUMENT...: that column of `maps`.
measure() {
    map2poly --quiet "${@:2}" --table maps 2>/dev/null | field "$1"
}

# assert_regions AREA REGIONS LARGEST_AREA LARGEST_HOLES ARGUMENT...
assert_regions() {
    local area regions holes
    IFS=, read -r _ area _ regions _ < <(map2poly --quiet "${@:5}" --keep all --table maps | tail -n 1)
    assert_near "$area" "$1" 1e-6
    assert_equal "$regions" "$2"
    IFS=, read -r _ area _ _ holes _ < <(map2poly --quiet "${@:5}" --table maps | tail -n 1)
    assert_near "$area" "$3" 1e-6
    assert_equal "$holes" "$4"
}

# repeat COUNT TEXT
repeat() {
    local spaces
    printf -v spaces '%*s' "$1" ''
    printf %s "${spaces// /$2}"
}

# offered N ARGUMENT...: the area that the Nth command gives, of those that map2poly offers.
offered() {
    local command
    command=$({ map2poly "${@:2}" --table maps || true; } 2>&1 | grep '^    ' | sed -n "$1p")
    [ -n "$command" ] && bash -c "$command" 2>/dev/null | field area
}

# complaints ARGUMENT...: map2poly's warnings and errors.
complaints() {
    { map2poly --quiet "$@" >/dev/null; } 2>&1
}
