# A small study, for the tests of saving and resuming.

make_level() {
    map2poly "$ROOT/data/warehouse.wkt" | skeletonize | segmentize | hidespots -o level.sk
}

# count_episodes DATABASE
count_episodes() {
    sqlite3 -cmd '.timeout 10000' "$1" 'SELECT count(*) FROM episodes' 2>/dev/null || echo 0
}

# assert_whole_episodes DATABASE REFERENCE: what it holds of each episode is all of it.
assert_whole_episodes() {
    local table
    assert_equal "$(sqlite3 "$1" 'PRAGMA integrity_check')" ok
    [ "$(count_episodes "$1")" -gt 0 ] || return 0
    for table in episodes events; do
        assert_equal "$(sqlite3 "$1" "SELECT count(*) FROM $table")" \
            "$(sqlite3 "$1" "ATTACH '$2' AS whole" "SELECT count(*) FROM whole.$table
                JOIN (SELECT map, run, episode FROM main.episodes) USING (map, run, episode)")"
    done
}

# only_results FILE...: what --save would hold of them, so without the stage tables' provenance.
only_results() {
    tablecat "$@" --only episodes,events,provenance | grep -Ev '^warehouse,[a-z]+,,'
}
