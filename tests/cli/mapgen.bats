load helpers

@test "every kind is one region of the size asked for, with obstacles" {
    mapgen --kind squares,rooms,maze,aisles --count 2 --table maps >maps.csv
    assert_equal "$(field map <maps.csv | xargs)" \
        "aisles-1 aisles-2 maze-1 maze-2 rooms-1 rooms-2 squares-1 squares-2"
    assert_equal "$(field regions <maps.csv | sort -u)" 1
    mapgen --kind squares,maze,aisles --width 51 --height 33 --table maps >maps.csv
    assert_equal "$(field xmax <maps.csv | sort -u) $(field ymax <maps.csv | sort -u)" "51 33"
    [ "$(field holes <maps.csv | sort -n | head -n 1)" -gt 5 ]
}

@test "a level depends on its seed, and on nothing else that is made" {
    mapgen --kind maze --seed 3 --table vertices >alone.csv
    mapgen --kind rooms,maze --seed 2 --count 3 --map maze-3 --table vertices | cmp - alone.csv
    mapgen --kind maze --seed 4 --name maze-3 --table vertices >other.csv
    run cmp other.csv alone.csv
    assert_failure
}

@test "a maze without loops has no free-standing wall" {
    assert_equal "$(mapgen --kind maze --loops 0 --table maps | field holes)" 0
}

@test "squares have the side and density asked for, times the scale" {
    mapgen --width 100 --height 100 --side 5 --density 0.1 --scale 2 --table maps >maps.csv
    assert_equal "$(field holes <maps.csv) $(field area <maps.csv)" "40 36000"
}

@test "a density that cannot be reached is reported" {
    run --separate-stderr mapgen --density 0.9 --table maps
    assert_success
    [[ ${stderr-} == *"squares-1: the squares that fit cover"* ]]
}

@test "the radius shrinks the walk layer alone" {
    mapgen --width 10 --height 10 --density 0 --radius 1 --table maps >maps.csv
    assert_equal "$(field area <maps.csv) $(field sight_area <maps.csv)" "64 100"
}

@test "sizes that make no level are refused" {
    run -2 mapgen --width 1
    assert_output --partial "no room for a --passage of 2"
    run -0 mapgen --width 2 --kind squares,rooms,maze,aisles
    run -2 mapgen --width 8193 --height 8192
    assert_output --partial "--scale"
    run -2 mapgen --kind rooms --side 1
    assert_output --partial "narrower"
    run -1 mapgen --kind maze --loops 0 --radius 3
    assert_output --partial "radius"
}

@test "each kind goes on through a search" {
    mapgen --kind squares,rooms,maze,aisles --width 30 --height 22 | skeletonize | segmentize |
        hidespots | simulate --episodes 1 --duration 30 --table episodes >episodes.csv
    assert_equal "$(field alert_pct <episodes.csv | awk '$1 > 0' | wc -l)" 4
}

@test "each level records the kind and seed that make it" {
    mapgen --kind rooms,maze --seed 4 --count 2 | tablecat --map maze-5 | cmp - <(mapgen --kind maze --seed 5)
}
