load helpers

# Two rooms of 10 by 10, joined by a door at the top of the wall between them.
setup() {
    common_setup
    echo 'POLYGON ((0 0, 10 0, 10 9, 11 9, 11 0, 21 0, 21 10, 0 10, 0 0))' >rooms.wkt
    map2poly rooms.wkt -o rooms.sk
    printf 'spot,x,y\n10,9,1\n20,1,1\n30,12,1\n40,20,1\n' >spots.csv
}

# row COLUMN...: those columns of the one row on standard input.
row() {
    local table name
    table=$(cat)
    for name; do field "$name" <<<"$table"; done | xargs
}

@test "Medusa's levels have the expected spots, and their fewest points are proven" {
    needs_shared
    while IFS=, read -r name _ spots fewest; do
        map2poly "$SHARED/medusa/$name.polygons" |
            hidespots --kind edges --offset 2 --spacing 50 |
            coverpoints --cell 10 --sight 125 --table coverage >coverage.csv
        assert_equal "$name $(row spots points lower_bound <coverage.csv)" \
            "$name $spots $fewest $fewest"
    done < <(tail -n +2 "$SHARED/medusa/expected.csv")
}

@test "covers keeps the ids of a swapped table of spots" {
    coverpoints rooms.sk spots=spots.csv --sight 7 --cell 1 -o out/
    assert_equal "$(field spot <out/covers.csv | sort | xargs)" "10 20 30 40"
    assert_equal "$(row spots points lower_bound contours covered_pct <out/coverage.csv)" \
        "4 2 2 2 100"
}

@test "a spot at exactly the range is seen, and one beyond it is listed as uncovered" {
    printf 'x,y\n5,4\n' >mount.csv
    run --separate-stderr coverpoints rooms.sk spots=spots.csv candidates=mount.csv --sight 5 -o out/
    [[ ${stderr-} == *"no candidate sees 2 of the 4 spots (50.0% are covered)"* ]]
    assert_equal "$(row x y <out/coverpoints.csv) $(row x <out/uncovered.csv)" "5 4 12 20"
    coverpoints rooms.sk spots=spots.csv candidates=mount.csv --sight 4.999 -o out/
    assert_equal "$(row points covered <out/coverage.csv)" "0 0"
}

@test "the floor needs no spots, and its covered share is reported" {
    coverpoints rooms.sk --cover floor --cell 1 --sight 30 --table coverage >coverage.csv
    assert_equal "$(row spots points covered_pct <coverage.csv)" "201 2 100"
    printf 'x,y\n9.5,0.5\n10.5,5\n' >mounts.csv
    run --separate-stderr coverpoints rooms.sk candidates=mounts.csv --cover floor --cell 1 \
        --sight 30 --table coverage
    assert_equal "$(row points covered <<<"$output")" "1 100"
    [[ ${stderr-} == *"not walkable, 1 in all"* ]]
}

@test "points stand in the walk layer and see through the sight layer" {
    printf 'x,y\n0.5,0.5\n' >corner.csv
    map2poly rooms.wkt --radius 2 --keep all | coverpoints - spots=corner.csv --cell 1 --sight 3 \
        --table coverpoints >points.csv
    assert_equal "$(row x y <points.csv)" "2.5 2.5"
}

@test "the result is the same on any number of threads" {
    mapgen --kind squares,rooms | hidespots -o levels.sk
    coverpoints levels.sk --threads 1 >one.sk
    coverpoints levels.sk --threads 3 | cmp - one.sk
}

@test "cliques that explode are refused" {
    mapgen --width 100 --height 100 --side 1 --density 0.02 | hidespots --kind edges -o posts.sk
    run -1 coverpoints posts.sk --method clique --sight 15 --cell 3 --max-cliques 2000
    assert_output --partial "the cliques explode"
    assert_output --partial "--method fewest"
}

@test "bad input is named, with its remedy" {
    run -1 coverpoints rooms.sk
    assert_output --partial "hidespots"
    run -1 coverpoints rooms.sk spots=spots.csv --cell 1e-9
    assert_output --partial "raise --cell"
    run -1 coverpoints rooms.sk --cover floor --cell 0.02 --sight 30
    assert_output --partial "too many lines of sight"
    seq 70000 | awk 'BEGIN { print "x,y" } { print 1 + $1 / 1e5 ",1" }' >crowd.csv
    run -1 coverpoints rooms.sk spots=crowd.csv
    assert_output --partial "thin the spots"
    refute_output --partial "--cell"
    run -1 coverpoints rooms.sk --cover floor --cell 100
    assert_output --partial "lower --cell"
    run -2 coverpoints rooms.sk --sight 0
    printf 'x,y\n500,500\n' >far.csv
    run -1 coverpoints rooms.sk spots=spots.csv candidates=far.csv
    assert_output --partial "none of the 1 candidates is walkable"
}
