#!/usr/bin/env bats
# skeletonize, segmentize and hidespots.
load helpers
load tables

level() {
    echo "$1" >level.wkt
    map2poly --quiet level.wkt "${@:2}"
}

room() {
    level 'POLYGON((0 0,10 0,10 4,0 4,0 0))' "$@"
}

# The lines of a table on standard input, as "MAP LENGTH".
lengths() {
    awk -F, 'NR > 1 { sum[$1] += sqrt(($3 - $5) ^ 2 + ($4 - $6) ^ 2) }
        END { for (map in sum) print map, sum[map] }' | sort
}

# The rows of a table on standard input, as "MAP,COUNT".
counts() {
    awk -F, 'NR > 1 { count[$1]++ } END { for (map in count) print map "," count[map] }' | sort
}

@test "a room's skeleton is its middle line and a link to each corner" {
    assert_equal "$(room | skeletonize --table skeleton | cut -d, -f3- | xargs)" \
        'x1,y1,x2,y2 0,0,2,2 0,4,2,2 2,2,8,2 8,2,10,0 8,2,10,4'
}

@test "--corners, --corner-angle and --prune decide which branches there are" {
    room >room.sk
    assert_equal "$(skeletonize room.sk --corners no --table skeleton | counts)" level,1
    assert_equal "$(skeletonize room.sk --corner-angle 90 --table skeleton | counts)" level,1
    assert_equal "$(skeletonize room.sk --corner-angle 91 --table skeleton | counts)" level,5
    assert_equal "$(skeletonize room.sk --corners no --prune 1 --table skeleton | counts)" level,5
}

@test "a smaller --tolerance follows the curves more closely" {
    map2poly "$ROOT/data/museum.wkt" >museum.sk
    coarse=$(skeletonize museum.sk --table skeleton | wc -l)
    fine=$(skeletonize museum.sk --tolerance 0.01 --table skeleton | wc -l)
    assert [ "$fine" -gt $((coarse * 3 / 2)) ]
}

@test "no edge ends where two obstacles touch" {
    level 'POLYGON((0 0,6 0,6 6,0 6,0 0),(2 2,2 3,3 3,3 2,2 2),(3 3,3 4,4 4,4 3,3 3))' |
        skeletonize --table skeleton >skeleton.csv
    run awk -F, '($3 == 3 && $4 == 3) || ($5 == 3 && $6 == 3)' skeleton.csv
    assert_output ''
    run awk -F, '($3 - 3) ^ 2 + ($4 - 3) ^ 2 < 0.1 || ($5 - 3) ^ 2 + ($6 - 3) ^ 2 < 0.1' skeleton.csv
    assert_equal "${#lines[@]}" 2
}

@test "--dense fills a hall, in one piece, and leaves a corridor alone" {
    level 'POLYGON((0 0,30 0,30 20,0 20,0 0))' | skeletonize --dense >hall.sk
    assert_near "$(tablecat hall.sk --table skeleton | lengths | cut -d' ' -f2)" 600 100
    run segmentize hall.sk -o segments.sk
    assert_output ''
    level 'POLYGON((0 0,30 0,30 2,0 2,0 0))' >corridor.sk
    diff <(skeletonize corridor.sk --dense --table skeleton) <(skeletonize corridor.sk --table skeleton)
}

@test "skeletonize refuses settings that it cannot honour" {
    room >room.sk
    refuses 2 --prune skeletonize room.sk --prune 0.99
    refuses 2 'add --dense' skeletonize room.sk --dense-spacing 1
    refuses 1 'raise --dense-spacing' skeletonize room.sk --dense --dense-spacing 0.001
}

@test "segmentize cuts each edge into equal parts of at most --length" {
    room >room.sk
    printf '%s\n' x1,y1,x2,y2 0,1,4,1 4,1,4,1 4,1,8.5,1 >mine.csv
    assert_equal "$(segmentize room.sk skeleton=mine.csv --table segments | field x2 | xargs)" \
        '2 4 5.5 7 8.5'
    assert_equal "$(segmentize room.sk skeleton=mine.csv --length 5 --table segments | counts)" level,2
}

@test "segmentize says what is wrong with a skeleton" {
    room >room.sk
    refuses 1 skeletonize segmentize room.sk
    printf '%s\n' x1,y1,x2,y2 1,1,1,1 >point.csv
    refuses 1 'no edge of any length' segmentize room.sk skeleton=point.csv
    printf '%s\n' x1,y1,x2,y2 0,1,4,1 4.001,1,8,1 >apart.csv
    refuses 1 'raise --length' segmentize room.sk skeleton=apart.csv --length 1e-9
    run segmentize room.sk skeleton=apart.csv -o out.sk
    assert_success
    assert_output --partial '2 pieces, the second at (4.001, 1)'
}

@test "a convex corner has one spot and a reflex corner two" {
    level 'POLYGON((0 0,10 0,10 5,5 5,5 10,0 10,0 0))' | hidespots --table spots >spots.csv
    run awk -F, 'NR > 1 { printf "%s %.3f %.3f\n", $3, $4, $5 }' spots.csv
    assert_equal "${#lines[@]}" 7
    assert_line 'convex 0.566 0.566'
    assert_line 'reflex 5.434 4.434'
    assert_line 'reflex 4.434 5.434'
}

@test "spots outside the walk layer or on one another are dropped" {
    assert_equal "$(room --radius 0.56 | hidespots --table spots | counts)" level,4
    room --radius 0.57 >tight.sk
    refuses 1 'no hiding spot is walkable at --offset 0.8' hidespots tight.sk
    # The two corners of each side of the pillar give the same point.
    level 'POLYGON((0 0,8 0,8 8,0 8,0 0),(3 3,3 5,5 5,5 3,3 3))' >pillar.sk
    assert_equal "$(hidespots pillar.sk --offset 0 --table spots | counts)" level,8
}

@test "--kind edges skips the frame, and --spacing keeps the first by x" {
    level 'POLYGON((0 0,8 0,8 8,0 8,0 0),(3 3,3 5,5 5,5 3,3 3))' >pillar.sk
    spots() {
        hidespots pillar.sk --kind edges --offset 1 "$@" --table spots | sed 1d | cut -d, -f4- |
            sort | xargs
    }
    assert_equal "$(spots)" '2,4 4,2 4,6 6,4'
    assert_equal "$(spots --spacing 4)" '2,4 6,4'
    assert_equal "$(spots --spacing 4.01)" '2,4'
}

@test "skeletons are within 3% of the length of the authors' road maps" {
    needs_shared
    map2poly --quiet --radius 0.212 "$SHARED"/search-paper/*.wkt | skeletonize --table skeleton |
        lengths >ours
    assert_equal "$(wc -l <ours)" 7
    while read -r map length; do
        theirs=$(grep "^$map," "$SHARED/search-paper/expected.csv" | cut -d, -f7 | tr -d '\r')
        assert_near "$length" "$theirs" "$((theirs * 3 / 100))"
    done <ours
}

@test "the authors' road maps give Table I's segment counts" {
    needs_shared
    cd "$SHARED/search-paper"
    assert_equal "$(map2poly --quiet ./*.wkt |
        segmentize --quiet - skeleton=authors-skeleton.csv --table segments | counts)" \
        "$(sed 1d expected.csv | cut -d, -f1,6 | sort)"
}

@test "Medusa's maps have the expected number of strategic points" {
    needs_shared
    assert_equal "$(map2poly --quiet "$SHARED"/medusa/*.polygons |
        hidespots --kind edges --offset 2 --spacing 50 --table spots | counts)" \
        "$(sed 1d "$SHARED/medusa/expected.csv" | cut -d, -f1,3 | sort)"
}
