load helpers

GUARDS=bandit,coverage,commander,wave,trap

# A corridor of 60 by 4 with eight coverage points, each beside its own spot. Points 0 to 2, 3 to 5
# and 6 to 7 are contours.
setup() {
    common_setup
    echo 'POLYGON ((0 0, 60 0, 60 4, 0 4, 0 0))' >hall.wkt
    seq 0 7 | awk 'BEGIN { print "x,y" } { print 5 + 7 * $1 ",3" }' >spots.csv
    seq 0 7 | awk 'BEGIN { print "x,y,contour,seq" }
        { print 5 + 7 * $1 ",2," int($1 / 3) "," $1 % 3 }' >points.csv
    seq 0 7 | awk 'BEGIN { print "point,spot" } { print $1 "," $1 }' >covers.csv
    map2poly hall.wkt | tablecat - spots=spots.csv coverpoints=points.csv covers=covers.csv -o hall.sk
}

# play DATASET STARTS FLAG...: one traced episode, into out/. STARTS is rows with spaces between.
play() {
    tr ' ' '\n' <<<"team,agent,x,y,heading $2" >starts.csv
    rm -rf out
    simulate "$1" starts=starts.csv --episodes 1 --trace --tick 0.05 "${@:3}" -o out/
}

# ask TABLE SQL: what that query prints, on one line.
ask() {
    sqlite3 :memory: ".import --csv out/$1.csv $1" "$2" | xargs
}

goals_of() {
    ask events "SELECT target FROM events WHERE kind = 'goal' AND team = '$1' AND agent = '$2' LIMIT $3"
}

@test "bandit tries every spot before any again, and returns to one that paid" {
    play hall.sk "guard,0,1,2,0" --search bandit --guards 1 --hiders 0 --duration 60
    assert_equal "$(goals_of guard 0 9)" "0 1 2 3 4 5 6 7 7"
    play hall.sk "guard,0,1,2,0 hider,0,12,2,0 hider,1,59,0.1,0" --search bandit --guards 1 \
        --hiders 2 --hide still --rules eliminate --sight 2 --duration 60
    assert_equal "$(goals_of guard 0 4)" "0 1 1 1"
}

@test "coverage walks a whole contour from its best point, and faces four ways at each stop" {
    play hall.sk "guard,0,34,2,0" --search coverage --guards 1 --hiders 0 --motion compass
    assert_equal "$(goals_of guard 0 8)" "4 5 3 2 0 1 6 7"
    assert_equal "$(ask trace "SELECT DISTINCT heading FROM trace WHERE abs(x - 33) < 0.1
        AND t + 0 < 2 ORDER BY heading + 0")" "-90 0 90 180"
}

@test "commander sends guards to different contours, where coverage sends them to the same" {
    together="guard,0,1,2,0 guard,1,1,1,0 guard,2,1,3,0"
    play hall.sk "$together" --search coverage --hiders 0 --duration 20
    assert_equal "$(goals_of guard 0 1) $(goals_of guard 1 1) $(goals_of guard 2 1)" "0 0 0"
    play hall.sk "$together" --search commander --hiders 0 --duration 20
    assert_equal "$(goals_of guard 0 1) $(goals_of guard 1 1) $(goals_of guard 2 1)" "0 3 6"
    assert_equal "$(ask messages "SELECT DISTINCT text FROM messages ORDER BY 1")" \
        "done nothing walk contour"
}

# The layers are {7}, {4, 5, 6}, {2, 3}, {0, 1}.
@test "wave takes layer after layer, and the front one holds still meanwhile" {
    run -0 play hall.sk "guard,0,1,2,0" --search wave --guards 5 --hiders 0 --duration 70
    refute_output --partial "needs"
    assert_equal "$(ask events "SELECT target FROM events WHERE kind = 'goal'
        ORDER BY t + 0, target LIMIT 10")" "7 4 5 6 2 3 0 1 2 3"
    assert_equal "$(ask events "WITH orders AS (SELECT agent, dense_rank() OVER (ORDER BY t + 0) AS n
        FROM events WHERE kind = 'goal') SELECT count(*) FROM orders a JOIN orders b
        ON a.agent = b.agent AND b.n = a.n + 1")" 0
    run -0 play hall.sk "guard,0,1,2,0" --search wave --guards 4 --hiders 0 --duration 1
    assert_output --partial "wave needs 5 guards"
}

# Points 0 to 3 are all linked, and so are 4 to 7, so a vertex cover has six.
@test "trap holds a vertex cover while one guard visits the other points" {
    run -0 play hall.sk "guard,0,1,2,0" --search trap --guards 7 --hiders 0 --duration 90
    refute_output --partial "needs"
    assert_equal "$(ask events "SELECT count(DISTINCT target) FROM events WHERE kind = 'goal'
        GROUP BY agent ORDER BY 1")" "1 1 1 1 1 1 2"
    run -0 play hall.sk "guard,0,1,2,0" --search trap --guards 6 --hiders 0 --duration 1
    assert_output --partial "trap needs 7 guards"
}

@test "one guard alone still visits every point" {
    for search in coverage commander wave trap; do
        play hall.sk "guard,0,1,2,0" --search "$search" --guards 1 --hiders 0 --duration 90
        assert_equal "$(ask events "SELECT count(DISTINCT target) FROM events WHERE kind = 'goal'")" 8
    done
}

@test "in the chase a guard follows the hider that it sees, and its team mate does not know" {
    for search in bandit coverage; do
        play hall.sk "guard,0,20,2,0 guard,1,59,2,0 hider,0,23,0.5,0" --search "$search" --guards 2 \
            --hide still --sight 5 --duration 5
        assert_equal "$(ask trace "SELECT x, y FROM trace WHERE team = 'guard' AND agent = '0'
            ORDER BY t + 0 DESC LIMIT 1")" "23|0.5"
        assert_equal "$(ask trace "SELECT min(x + 0) > 45 FROM trace WHERE agent = '1'")" 1
    done
}

@test "where an unseen hider stands changes nothing that the guards do" {
    for search in ${GUARDS//,/ }; do
        for x in 58 59.5; do
            play hall.sk "guard,0,1,2,0 guard,1,9,2,0 hider,0,$x,0.1,0" --search "$search" \
                --guards 2 --hide still --sight 2 --duration 30
            ask trace "SELECT x, y, heading FROM trace WHERE team = 'guard'" >"$x.txt"
        done
        [ -s 58.txt ]
        cmp 58.txt 59.5.txt
    done
}

@test "a bandit hider keeps moving among near spots" {
    play hall.sk "guard,0,1,2,180 hider,0,59,2,0" --hide bandit --search wander --guards 1 \
        --sight 1 --duration 20
    goals_of hider 0 6 | awk '{ for (i = 2; i <= NF; i++) if ($i == $(i - 1) || ($i - $(i - 1)) ^ 2 > 16)
        exit 1; exit NF < 6 }'
}

# A guard that never moves looks along the south side of a block.
# shellcheck disable=SC2016 # The agent's own shell expands its variable.
hide_from_sentry() {
    echo 'POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0), (8 8, 12 8, 12 12, 8 12, 8 8))' >block.wkt
    map2poly block.wkt | hidespots -o block.sk
    for motion in path compass; do
        play block.sk "guard,0,15,7,180 hider,0,9,7.5,0" --guards 1 --sight 10 --duration 10 \
            --search external --ask-every 1000 --motion "$motion" --hide "$1" --search-command \
            'while read -r w _; do case $w in ready) echo ready 1;; act) echo done;; esac; done'
        assert_equal "$(ask trace "SELECT seen FROM trace WHERE team = 'hider' AND t IN ('0', '9')")" "1 0"
    done
}

@test "offset slips round the corner, and looks along the next side" {
    hide_from_sentry offset
    assert_equal "$(ask trace "SELECT round(x, 1), round(y + 0), heading FROM trace
        WHERE team = 'hider' AND t = '9'")" "7.8|9.0|90"
}

@test "bayes steps out of a guard's sight" {
    hide_from_sentry bayes
}

@test "every pairing plays both games, the same on any number of threads" {
    mapgen --kind rooms --width 34 --height 24 | hidespots --kind edges | coverpoints -o rooms.sk
    sweep() {
        simulate rooms.sk --search "$GUARDS,commander+wave+wander" --hide bandit,offset,bayes \
            --rules chase,eliminate --motion path,compass --guards 4 --hiders 3 --episodes 1 \
            --duration 30 --tick 0.05 --table episodes "$@" 2>/dev/null
    }
    sweep --threads 1 >one.csv
    sweep --threads 2 | cmp - one.csv
    assert_equal "$(field sightings <one.csv | wc -l)" 72
}

@test "guards in a level of two parts search their own" {
    echo 'MULTIPOLYGON (((0 0, 30 0, 30 4, 0 4, 0 0)), ((0 9, 30 9, 30 13, 0 13, 0 9)))' >two.wkt
    map2poly two.wkt --keep all | hidespots | coverpoints -o two.sk
    for search in ${GUARDS//,/ }; do
        play two.sk "guard,0,15,11,0 hider,0,0.8,12.2,0 hider,1,29.2,12.2,0 hider,2,9,2,0" --guards 1 \
            --hiders 3 --search "$search" --hide still --rules eliminate --duration 60
        assert_equal "$search $(field caught <out/episodes.csv)" "$search 2"
    done
}

@test "coverage and commander finish sooner than wander" {
    mapgen --kind squares,rooms --width 60 --height 40 --scale 10 |
        hidespots --kind edges --offset 2 --spacing 50 | coverpoints --cell 10 --sight 125 |
        simulate --preset medusa --search wander,coverage,commander --hide still --hiders 3 \
            --duration 20 --episodes 10 | summarize --by search >summary.csv
    paste <(field search <summary.csv) <(field end_time_mean <summary.csv) |
        awk '{ t[$1] = $2 } END { exit !(t["coverage"] < t["wander"] && t["commander"] < t["wander"]) }'
}

@test "the manual's strategy builds into simulate and plays" {
    example=$(dirname "$(command -v simulate)")/../examples/simulate
    mapgen --kind rooms | hidespots | "$example" --search wander,rounds --hide still \
        --rules eliminate --hiders 20 --duration 100 --episodes 3 | summarize >summary.csv
    paste <(field search <summary.csv) <(field caught_mean <summary.csv) |
        awk '{ n[$1] = $2 } END { exit !(n["rounds"] > 2 * n["wander"]) }'
}

@test "the manual's strategy has a setting and an overlay, and its measure a column" {
    example=$(dirname "$(command -v simulate)")/../examples/simulate
    mapgen --kind rooms | hidespots |
        "$example" --search rounds --hiders 0 --linger 0,5 --duration 100 --episodes 1 --trace-every 10 -o out.sk
    tablecat out.sk --table episodes >episodes.csv
    paste <(field linger <episodes.csv) <(field standing_pct <episodes.csv) |
        awk '{ share[$1] = $2 } END { exit !(share[0] < 5 && share[5] > 40) }'
    assert_equal "$(tablecat out.sk --table overlay_items | cut -d, -f4,6 | tail -n +2 | sort -u)" overdue,point
    assert_equal "$(tablecat out.sk --table overlays | field value | sort -g | tail -n 1)" 1
}
