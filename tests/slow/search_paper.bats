load ../cli/helpers

# The alert and overlap of each level and strategy, on the authors' road maps: map,search,alert,overlap.
setup_file() {
    [ -d "$SHARED" ] || return 0
    cd "$BATS_FILE_TMPDIR" || return
    map2poly --quiet --radius 0.212 "$SHARED"/search-paper/*.wkt |
        segmentize - skeleton="$SHARED/search-paper/authors-skeleton.csv" | hidespots >levels.sk
    simulate levels.sk --search propagate,diffuse,cheat,random --events none | summarize >all.csv
    for column in map search alert_pct_mean overlap_pct_mean; do field $column <all.csv >$column.txt; done
    paste -d, {map,search,alert_pct_mean,overlap_pct_mean}.txt >means.csv
}

setup() {
    needs_shared
    set -o pipefail
    cd "$BATS_FILE_TMPDIR" || return
}

# levels CONDITION: on how many levels it holds, in terms of alert["search"] and overlap["search"].
levels() {
    awk -F, '{ alerts[$1, $2] = $3; overlaps[$1, $2] = $4; maps[$1]; searches[$2] }
        END {
            for (map in maps) {
                for (s in searches) { alert[s] = alerts[map, s]; overlap[s] = overlaps[map, s] }
                count += ('"$1"')
            }
            print count
        }' means.csv
}

@test "alert is within three points of an independent implementation's" {
    run awk -F, 'NR == FNR { ours[$1, $2] = $3; next }
        $3 == "farthest" { rows++; gap = ours[$1, $2] - $4; if (gap > 3 || gap < -3) print }
        END { print rows }' means.csv "$SHARED/search-paper/alert.csv"
    assert_output 28
}

@test "propagation beats diffusion, is near or above cheating, and all beat random" {
    assert [ "$(levels 'alert["propagate"] > alert["diffuse"]')" -ge 6 ]
    assert_equal "$(levels 'alert["propagate"] > alert["cheat"] - 2')" 7
    assert_equal "$(levels 'alert["diffuse"] > alert["random"] && alert["cheat"] > alert["random"]')" 7
}

@test "cheating guards overlap far more" {
    assert_equal "$(levels 'overlap["cheat"] > 4 * overlap["propagate"]')" 7
}

# On Alien, three guards fall into a pattern that six do not better.
@test "more guards see more: three than one on every level, six than three on all but one" {
    simulate levels.sk --guards 1,3,6 --episodes 8 --events none | summarize >guards.csv
    field alert_pct_mean <guards.csv | paste - - - >by_level.txt
    assert_equal "$(awk '$2 > $1' by_level.txt | wc -l)" 7
    assert [ "$(awk '$3 > $2' by_level.txt | wc -l)" -ge 6 ]
}
