# For the suites that run the manual.

# run_pages TAGS PAGE...: each in a folder of its own that holds the levels, examples and studies.
run_pages() {
    local tags=$1 page folder failures=
    shift
    [ ! -d "$SHARED" ] || ln -s "$(dirname "$SHARED")" shared
    for page in "$@"; do
        folder=$(mktemp -d -p .)
        tar -C "$ROOT" --exclude=out -c data examples pipelines | tar -C "$folder" -x
        "$ROOT/tests/support/manual.sh" "$tags" "$folder" "$page" >/dev/null 2>log ||
            failures+="${page#"$ROOT"/}:"$'\n'"$(tail -n 5 log)"$'\n'
        rm -rf "$folder"
    done
    [ -z "$failures" ] || fail "$failures"
}
