#!/usr/bin/env bats
# Longitude and latitude, in levels, tables and exports; and the quirks of ROS maps.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load tables
load levels

# 36.21 m by 22.19 m, in Tokyo.
HALL='139.7 35.68, 139.7004 35.68, 139.7004 35.6802, 139.7 35.6802, 139.7 35.68'
AREA=803.53

swapped() {
    sed -E 's/([0-9.]+) ([0-9.]+)/\2 \1/g' <<<"$1"
}

# geojson SYSTEM RING
geojson() {
    printf '{"type":"Polygon","crs":{"properties":{"name":"%s"}},"coordinates":[[%s]]}' \
        "$1" "$(sed -E 's/([0-9.]+) ([0-9.]+)/[\1,\2]/g' <<<"$2")"
}

@test "degrees are told under any system, in WKT, and either way round" {
    local ring
    for ring in "$HALL" "$(swapped "$HALL")"; do
        assert_near "$(measure area <<<"POLYGON (($ring))")" $AREA 0.01
        assert_near "$(measure area <<<"SRID=6668;POLYGON (($ring))")" $AREA 0.01
        assert_near "$(geojson EPSG:4326 "$ring" | measure area)" $AREA 0.01
        assert_near "$(geojson urn:ogc:def:crs:EPSG::7844 "$ring" | measure area)" $AREA 0.01
    done
}

@test "small levels in plain units stay as they are" {
    assert_equal "$(measure area <<<'POLYGON ((0 0, 0.25 0, 0.25 0.25, 0 0.25, 0 0))')" 0.0625
    assert_equal "$(geojson EPSG:32654 '0 0, 2 0, 2 2, 0 2' | measure area)" 4
    assert_equal "$(geojson LOCAL_CS '50 50, 50.0625 50, 50 50.0625' | measure area)" 0.001953125
    echo 'POLYGON ((10 10, 10.25 10, 10.25 10.25, 10 10.25, 10 10))' >doubtful.wkt
    assert_equal "$(measure area doubtful.wkt)" 0.0625
    assert_near "$(offered 1 doubtful.wkt)" 7.576e8 1e6
}

@test "corners that are square only the other way round are pointed out" {
    # A square of 100 m at longitude 10, latitude 60, turned by 45 degrees.
    local ring='10 60, 10.0012672 60.0006347, 10 60.0012694, 9.9987328 60.0006347, 10 60'
    echo "POLYGON (($ring))" >right.wkt
    assert_equal "$(complaints right.wkt)" ""
    echo "POLYGON (($(swapped "$ring")))" >wrong.wkt
    assert_near "$(offered 1 wrong.wkt)" 10000 1
}

@test "tables in degrees are projected as their level was" {
    map2poly --quiet --scale 2 -o hall.db <<<"POLYGON (($HALL))"
    local table
    for table in 'x,y 139.7003,35.6801' 'x,y 35.6801,139.7003' 'Latitude;Longitude 35.6801;139.7003' \
        'lng,lat 139.7003,35.6801' 'x,y 18.105,0'; do
        tr ' ' '\n' <<<"$table" >points.csv
        isovist --quiet hall.db points=points.csv --table isovists >seen
        assert_near "$(field x <seen)" 18.105 0.001
        assert_near "$(field y <seen)" 0 1e-6
    done
    printf 'lon1,lat1,lon2,lat2\n139.7001,35.6801,139.7003,35.6801\n' >pairs.csv
    run --separate-stderr findpath hall.db pairs=pairs.csv --table paths
    [[ $stderr == *"pairs.csv: took its points as longitude and latitude"* ]]
    assert_near "$(field length <<<"$output")" 36.21 0.01
    map2poly "$EXAMPLES/hall.csv" -o plain.sk
    refuses 1 'map "hall" has no projection' findpath plain.sk pairs=pairs.csv
    assert_near "$(measure area --keep 139.7001,35.6801 <<<"POLYGON (($HALL))")" $AREA 0.01
}

@test "exports go back to the degrees that came in" {
    map2poly --quiet --scale 3 -o hall.sk <<<"POLYGON (($HALL))"
    assert_equal "$(tablecat hall.sk --format wkt --coordinates lonlat)" "MULTIPOLYGON ((($HALL)))"
    tablecat hall.sk --coordinates lonlat -o hall.geojson
    assert_near "$(measure area hall.geojson)" $AREA 0.01
    map2poly "$EXAMPLES/hall.csv" -o plain.sk
    refuses 1 "has no projection" tablecat plain.sk --coordinates lonlat -o plain.geojson
    refuses 2 "is for --format" tablecat hall.sk --coordinates lonlat
}

# scan IMAGE YAW GREY: four free pixels, a wall, and three of grey.
scan() {
    echo "P2 4 2 255 254 254 0 $3 254 254 $3 $3" >scan.pgm
    printf 'image: %s\nresolution: 1\norigin: [0, 0, %s]\nfree_thresh: 0.196\noccupied_thresh: 0.65\n' \
        "$1" "$2" >scan.yaml
}

@test "a ROS map may have a stale path, no yaw, or another grey" {
    scan /home/robot/maps/scan.pgm -nan 205
    assert_equal "$(measure area scan.yaml) $(complaints scan.yaml)" "4 "
    scan 'C:\maps\scan.pgm' .nan 210
    assert_equal "$(measure area scan.yaml) $(offered 1 scan.yaml)" "7 4"
    assert_equal "$(offered 1 scan.pgm)" 4
    run --separate-stderr map2poly "$EXAMPLES/lab.yaml"
    [[ $stderr == *"--smooth 0.1 --radius 0.2"* ]]
}
