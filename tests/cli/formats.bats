#!/usr/bin/env bats
# The formats that map2poly reads, choosing in them, and their limits.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load tables
load levels

@test "every fixture has the areas, regions and holes worked out for it" {
    local file area sight regions holes within flags got
    while IFS=$'\t' read -r file area sight regions holes within flags; do
        echo "$file $flags"
        read -ra flags <<<"$flags"
        IFS=, read -ra got < <(map2poly --quiet --keep all "$FIXTURES/$file" "${flags[@]}" --table maps | tail -n 1)
        assert_near "${got[1]}" "$area" "$within"
        assert_near "${got[2]}" "$sight" "$within"
        assert_equal "${got[3]} ${got[4]}" "$regions $holes"
    done < <(tail -n +2 "$FIXTURES/expected.tsv")
}

@test "every reference file has its expected row" {
    needs_shared
    local file walls regions area largest holes
    while IFS=, read -r file walls regions area largest holes _; do
        echo "$file $walls"
        assert_regions "$area" "$regions" "$largest" "$holes" "$SHARED/formats/$file" ${walls:+--walls "$walls"}
    done < <(tail -n +2 "$SHARED/formats/expected.csv")
    cd "$SHARED/formats"
    assert_near "$(measure area tiled/bevy/maps/orthogonal/group_layers.tmx)" 69.35 0.2
    assert_near "$(measure area geojson/*.geojson)" 1730 10
    assert_near "$(measure area uvtt/* --doors closed --thickness 1e-6 --keep 4,4)" 31.688 0.001
    assert_near "$(measure area ros/depot.yaml --walls occupied,unknown,grey)" 424.485 1e-6
}

@test "each format is told by its content, gzipped on standard input" {
    cd "$EXAMPLES"
    local file
    for file in *.{tmx,ldtk,dd2vtt,yaml,png,svg,geojson,txt,map,polygons,csv,json}; do
        echo "$file"
        map2poly --quiet "$file" --name level --table vertices >"$BATS_TEST_TMPDIR/named"
        gzip <"$file" | map2poly --quiet --name level --table vertices | cmp - "$BATS_TEST_TMPDIR/named"
    done
    diff <(map2poly hall.csv --table vertices) <(map2poly hall.json --table vertices)
}

@test "an obvious choice of walls is reported, and otherwise the choices are listed" {
    run --separate-stderr map2poly "$EXAMPLES/vault.tmx"
    [[ $stderr == *'took the layer "Walls" as the walls'* ]]
    sed 's/"Walls"/"Ground"/; /<objectgroup/,/<\/objectgroup/d' "$EXAMPLES/vault.tmx" >single.tmx
    run --separate-stderr map2poly single.tmx
    [[ $stderr == *'vault.tsx is missing'*'took the layer "Ground"'* ]]
    refuses 1 'The choices are: layer "csv", "xml"' map2poly "$FIXTURES/encodings.tmx"
    refuses 1 'nothing is named "Doors". The choices are: layer "Walls"' \
        map2poly "$EXAMPLES/vault.tmx" --walls Walls,Doors
}

@test "a name that only resembles a wall's is not taken, nor are doors taken for the floor" {
    sed 's/"xml"/"Wallpaper"/; s/"zlib"/"innerWalls"/' "$FIXTURES/encodings.tmx" >map.tmx
    run --separate-stderr map2poly map.tmx
    [[ $stderr == *'took the layer "innerWalls"'* ]]
    grep -v 'outline\|window' "$EXAMPLES/clinic.geojson" >doors.geojson
    assert_near "$(measure xmax doors.geojson)" 10 0.5
}

@test "--list shows layers and values, with what each is used as" {
    run map2poly "$EXAMPLES/vault.tmx" --list --low-walls glass
    assert_line --index 0 map,kind,name,cells,shapes,use
    assert_line vault,layer,Furniture,0,2,
    assert_line vault,class,glass,2,0,low-walls
    assert_line --regexp '^vault,layer,Walls,[0-9]+,0,walls$'
    run map2poly "$FIXTURES/encodings.tmx" --list
    assert_line encodings,group,inner,1,0,
}

@test "choices take patterns, kinds, other letter case and exclusions" {
    cd "$EXAMPLES"
    local expected choice
    expected=$(measure area vault.tmx --walls Walls,desk)
    for choice in 'walls, DESK' 'W*,name:desk' 'Walls,Furniture,!column' 'stone,2,Furniture/desk'; do
        assert_equal "$(measure area vault.tmx --walls "$choice")" "$expected"
    done
    assert_equal "$(measure area vault.tmx --walls none)" 260
}

@test "low walls stop paths but not sight lines" {
    printf '%s\n' ..W.. ..W.. ..... | map2poly --low-walls W --quiet -o level.sk
    printf '%s\n' x1,y1,x2,y2 1,1,4,1 >pairs.csv
    assert_equal "$(isovist level.sk pairs=pairs.csv --table sightlines | field visible)" 1
    assert_near "$(findpath level.sk pairs=pairs.csv --table paths | field length)" 3.828427 1e-6
}

@test "Tiled objects fill starts and patrols" {
    map2poly "$EXAMPLES/vault.tmx" --guards guard --hiders hider --patrols route --scale 2 -o vault.sk
    run tablecat vault.sk --table starts
    assert_output $'map,team,agent,x,y,heading\nvault,guard,0,19,4,0\nvault,hider,0,3.5,22.5,'
    run tablecat vault.sk --table patrols
    assert_line --index 3 vault,0,2,36,12,1.5,
    assert_equal "${#lines[@]}" 5
    run map2poly "$FIXTURES/objects.tmx" --quiet --walls tiles --patrols stops --table patrols
    assert_line --index 1 objects,0,0,0.5,0.5,0,-90
    assert_line --index 2 objects,0,1,8.5,0.5,3,45
}

@test "an object in a wall or a dropped region is named" {
    set -- "$FIXTURES/objects.tmx" --guards stops
    refuses 1 'object 9 "far" at 8.5,0.5 is in a region that was dropped' map2poly "$@" --walls fence
    refuses 1 'object 8 "first" at 0.5,0.5 is within the radius' map2poly "$@" --walls tiles --radius 0.6
    refuses 1 'object 8 "first" at 0.5,0.5 is in a wall' map2poly "$@" --floor tiles --walls none
}

@test "a tile's collision shape is transposed, then flipped" {
    run map2poly "$FIXTURES/objects.tmx" --walls flipped --tile-shapes --table vertices
    assert_equal "$(grep walk,0,1 <<<"$output" | cut -d, -f6,7 | xargs)" "1.8,1 1.8,1.5 2,1.5 2,1"
}

@test "other Tiled projections, and broken layers, are refused by name" {
    local kind
    for kind in isometric hexagonal staggered oblique; do
        sed "s/orthogonal/$kind/" "$FIXTURES/encodings.tmx" >map.tmx
        refuses 1 "the map is $kind" map2poly map.tmx
    done
    sed 's/>0,0,0,0,0,1,/>0,/' "$FIXTURES/encodings.tmx" >map.tmx
    refuses 1 'map.tmx:2: layer "csv": there are 7 cells where its size needs 12' map2poly map.tmx
    refuses 1 "a Tiled tileset, not a map" map2poly "$FIXTURES/parts.tsx"
    cp "$FIXTURES/objects.tmx" .
    refuses 1 "object 2: crate.tx: no such plain file" map2poly objects.tmx
}

@test "an LDtk project gives a map for each level, with its entities" {
    map2poly "$EXAMPLES/crypt.ldtk" --low-walls pit --guards Guard --patrols Guard -o crypt.sk
    run tablecat crypt.sk --table maps
    assert_line Upper,51,55,1,2,1,1,11,7,down
    assert_line --partial Lower,47,50,
    run tablecat crypt.sk --table patrols
    assert_equal "$(tail -n +2 <<<"$output" | cut -d, -f1,4,5 | xargs)" \
        "Upper,1.5,1.5 Upper,10.5,1.5 Upper,10.5,6.5"
    assert_equal "$(tablecat crypt.sk --table starts | tail -n +2)" Upper,guard,0,1.5,1.5,
    assert_equal "$(measure map "$EXAMPLES/crypt.ldtk" --name crypt | xargs)" "crypt-Lower crypt-Upper"
}

@test "a ROS map is in its world frame, with the image's first row on top" {
    run map2poly "$FIXTURES/negated.yaml" --table maps
    assert_line negated,0.25,0.25,1,0,9.5,20.5,10,21,up
}

@test "thresholds that free the unknown grey get a warning, even with --quiet" {
    sed "s/0.196/0.25/; s|lab.png|$EXAMPLES/lab.png|" "$EXAMPLES/lab.yaml" >loose.yaml
    run --separate-stderr map2poly loose.yaml --quiet
    [[ $stderr == *'makes the "unknown" grey (205) count as free'* ]]
    run --separate-stderr map2poly "$EXAMPLES/lab.yaml" --quiet
    assert_equal "$stderr" ""
    sed -i '/resolution/s/0.05/.nan/' loose.yaml
    refuses 1 'loose.yaml:2: resolution is ".nan"' map2poly loose.yaml
}

@test "a cleaned scan has its two obstacles and few corners" {
    set -- "$EXAMPLES/lab.yaml" --min-area 0.02 --smooth 0.1
    assert_equal "$(measure holes "$@")" 2
    (($(measure holes "$1") > 10))
    (($(map2poly "$@" --table vertices | grep -c walk) < 50))
}

@test "Universal VTT doors open and close, and windows are low" {
    set -- "$EXAMPLES/tavern.dd2vtt" --keep all
    assert_equal "$(measure regions "$@")" 2
    assert_equal "$(measure regions "$@" --doors closed)" 4
    assert_equal "$(measure regions "$@" --doors closed --low-walls none)" 3
}

@test "longitude and latitude become metres, and tablecat's GeoJSON comes back as it was" {
    assert_near "$(measure area "$EXAMPLES/clinic.geojson" --walls none)" 336 0.01
    assert_near "$(measure area <<<'SRID=4326;POLYGON((0 0,0.001 0,0.001 0.001,0 0.001,0 0))')" 12309.07 0.01
    refuses 1 "use --coordinates plane" map2poly --coordinates lonlat <<<'POLYGON((0 0,500 0,0 5,0 0))'
    map2poly "$EXAMPLES/hall.csv" --scale 0.01 --table vertices >expected
    map2poly "$EXAMPLES/hall.csv" --scale 0.01 | tablecat --table vertices -o hall.geojson
    map2poly hall.geojson --table vertices | diff - expected
}

@test "a scenario becomes pairs between the middles of cells, scaled to its map" {
    run map2poly "$EXAMPLES/keep.map.scen" --scale 2 --table pairs
    assert_output $'map,pair,x1,y1,x2,y2\nkeep,0,3,3,13,3\nkeep,1,11,15,33,15'
    printf 'version 1\n0 maps/keep.map 36 22 2 2 4 2 2\n' >double.scen
    run map2poly double.scen "$EXAMPLES/keep.map" --name castle --table pairs
    assert_line castle,0,1.25,1.25,2.25,1.25
    refuses 1 "its map maps/keep.map is not beside it" map2poly double.scen
}

@test "every example that is cut short is refused" {
    cp "$EXAMPLES"/{vault.tsx,lab.png} .
    local file
    for file in "$EXAMPLES"/*.{tmx,ldtk,dd2vtt,png,svg,geojson,map,json} "$FIXTURES"/*.pgm; do
        head -c $(($(wc -c <"$file") * 9 / 10)) "$file" >"cut.${file##*.}"
        refuses 1 "cut.${file##*.}" map2poly "cut.${file##*.}"
    done
}

@test "nesting is read up to its limit, and refused past it" {
    wkt() { echo "$(repeat "$1" 'GEOMETRYCOLLECTION(')POLYGON((0 0,2 0,0 2,0 0))$(repeat "$1" ')')"; }
    svg() { echo "<svg viewBox='0 0 2 2'>$(repeat "$1" '<g>')<rect width='1' height='2'/>$(repeat "$1" '</g>')</svg>"; }
    json() { echo "{\"x\":$(repeat "$1" '[')$(repeat "$1" ']'),\"type\":\"Polygon\",\"coordinates\":[[[0,0],[2,0],[0,2]]]}"; }
    local maker
    for maker in wkt:100 svg:98 json:99; do
        assert_equal "$("${maker%:*}" "${maker#*:}" | measure area)" 2
        "${maker%:*}" $((${maker#*:} + 1)) >deep
        refuses 1 "deeper than the limit of 100" map2poly deep
    done
}

@test "sizes past the limits are refused before they are read" {
    printf 'type octile\nheight 8193\nwidth 8192\nmap\n' >big.map
    refuses 1 "over the limit of 67108864" map2poly big.map
    printf 'P5 100000 100000 255\n' >big.pgm
    refuses 1 "over the limit of 67108864" map2poly big.pgm
    truncate -s 513M big.wkt
    refuses 1 "over the limit of 512 MB" map2poly big.wkt
    printf '<map width="2" height="2" tilewidth="1" tileheight="1"><layer name="walls">
        <data encoding="base64" compression="gzip">%s</data></layer></map>' \
        "$(head -c 1000000 /dev/zero | gzip | base64)" >big.tmx
    refuses 1 "unpacks to over the limit of 16 bytes" map2poly big.tmx
}

@test "entities are not expanded, and references stay on this machine" {
    echo '<!DOCTYPE svg [<!ENTITY size "5">]><svg><rect width="&size;" height="1"/></svg>' >a.svg
    refuses 1 "entities are not expanded" map2poly a.svg
    echo '<svg><g id="a"><use href="#a"/></g></svg>' >a.svg
    refuses 1 "never ends" map2poly a.svg
    {
        echo '<svg><defs><rect id="n0" width="1" height="1"/>'
        for i in {1..40}; do echo "<g id='n$i'>$(repeat 2 "<use href='#n$((i - 1))'/>")</g>"; done
        echo '</defs><use href="#n40"/></svg>'
    } >a.svg
    refuses 1 "over the limit" map2poly a.svg
    sed 's|lab.png|file:///lab.png|' "$EXAMPLES/lab.yaml" >a.yaml
    refuses 1 "is an address, and only files are read" map2poly a.yaml
    mkfifo lab.png
    cp "$EXAMPLES/lab.yaml" .
    refuses 1 "no such plain file" map2poly lab.yaml
}

@test "a CSV of whole numbers is tiles or rings, as its rows make sense" {
    printf '%s\n' 0,0,10,0,10,10,0,10 1,1,2,1,2,2,1,2 4,4,6,4,6,6,4,6 >rings.csv
    assert_equal "$(measure area rings.csv)" 95
    printf '%s\n' 1,1,1,1,1,1, 1,0,0,0,0,1, 1,0,2,0,0,1, 1,1,1,1,1,1 >ldtk.csv
    assert_equal "$(measure area ldtk.csv) $(measure area ldtk.csv --walls 1)" '7 8'
    printf '%s\n' '7;-2147483641;7' '7;-1;7' '7;7;7' >flipped.csv
    assert_equal "$(measure area flipped.csv --walls 7)" 1
    sed -E 's/[0-9]+/&.0e+00/g; y/,/ /' ldtk.csv >numpy.txt
    assert_equal "$(measure area numpy.txt)" 7
    printf '%s\n' 3,3,3 3,4,3 3,3,3 >ground.csv
    run -1 map2poly ground.csv
    assert_output --partial ' --walls'
    head -c -7 "$FIXTURES/tiles.csv" >cut.csv
    run -1 map2poly cut.csv
    assert_output --partial 'cut.csv:5: this row of tiles is shorter'
}

@test "WKT may be in any column of a table, whose other cells choose" {
    local floor='POLYGON ((0 0,10 0,10 10,0 10,0 0))' wall='POLYGON ((1 1,3 1,3 3,1 3,1 1))'
    printf '%s\n' id,kind,geometry "1,floor,\"$floor\"" 2,note, "3,wall,\"$wall\"" >comma.csv
    printf '%s\r\n' 'kind;shape' "floor;$floor" "wall;$wall" >semicolon.csv
    printf '%s\n' "\"$floor\",floor" "\"$wall\",wall" >headless.csv
    assert_equal "$(measure area comma.csv semicolon.csv headless.csv | xargs)" '96 96 96'
    printf '%s\n' id,geometry "1,$floor" >bare.csv
    run -1 map2poly bare.csv
    assert_output --partial 'bare.csv:2: the WKT stops short: put it in quotes'
}

@test "GeoJSON may be a feature a line, a sequence or a list" {
    sed 's/^/\x1e/' "$FIXTURES/hall.geojsonl" >sequence
    jq -s . "$FIXTURES/hall.geojsonl" >list
    assert_near "$(measure area sequence)" 753.3139 1e-4
    assert_near "$(measure area list)" 753.3139 1e-4
    head -c -20 "$FIXTURES/hall.geojsonl" >short
    run -1 map2poly short
    assert_output --partial 'short:2: the JSON is cut'
}

@test "GeoJSON in a script is refused with a command that gets it out" {
    local square='[[[0,0],[4,0],[4,4],[0,4],[0,0]]]' script
    echo "var site = {\"type\": \"Polygon\", \"coordinates\": $square,};" >"it's.js"
    printf '%s\n' '// A site' "export const site = [{type: 'Polygon', coordinates: $square}];" >bare.js
    echo kept >bare.geojson
    for script in "it's.js" bare.js; do
        run -1 map2poly "$script"
        assert_output --partial 'GeoJSON inside JavaScript'
        sh -c "${lines[1]}"
    done
    assert_equal "$(measure area "it's.geojson" bare-2.geojson | xargs) $(<bare.geojson)" '16 16 kept'
}

@test "--tile-shapes warns of walls that have no shapes" {
    run -0 map2poly "$EXAMPLES/vault.tmx" --tile-shapes --walls Walls --table maps
    assert_output --partial 'tiles with no collision shape block nothing'
    run -0 map2poly "$FIXTURES/shaped-floor.tmx" --tile-shapes --walls Crates --floor Ground --table maps
    refute_output --partial 'no collision shape'
}

@test "tiles are told from rings whatever their numbers, and from lists and pandas' tables" {
    printf '%s\n' '# Walls' 3,4,4,4,4,5 6,-1,-1,-1,-1,7 6,-1,-1,-1,-1,7 8,9,9,9,9,10 >sliced.csv
    printf '%s\n' 12,13,14,15,16,17 22,23,0,0,26,27 32,33,0,0,36,37 42,43,44,45,46,47 >unique.csv
    assert_equal "$(measure area sliced.csv unique.csv | xargs)" '8 4'
    printf '%s\n' 0,0,10,0 10,0,10,10 10,10,0,10 0,10,0,0 5,0,5,6 >lines.csv
    refuses 1 'a ring needs 3 vertices' map2poly lines.csv
    printf '%s\n' 0,1,2,3,4 5,5,5,5,5 5,0,0,0,5 5,5,5,5,5 >header.csv
    printf '%s\n' ,0,1,2,3,4 0,1,1,1,1,1 1,1,0,0,0,1 2,1,1,1,1,1 >index.csv
    refuses 1 header=False map2poly header.csv
    refuses 1 header=False map2poly index.csv
    assert_equal "$(measure area header.csv --format tile-csv)" 3
    printf '%s\n' e,e,e,e,e,e,e,e e,3,3,3,3,3,3,e{,,,} e,e,e,e,e,e,e,e | sed s/e/-1/g >floor.csv
    assert_equal "$(measure area floor.csv --walls 3) $(offered 1 floor.csv) $(complaints sliced.csv)" '24 24 '
}

@test "a table of WKT may have titles and centroids, and one of WKB is converted" {
    local floor='POLYGON ((0 0,10 0,10 10,0 10,0 0))' wall='POLYGON ((1 1,3 1,3 3,1 3,1 1))'
    printf '%s\n' 'Exported by: me' 'kind,centre,shape' "floor,POINT (5 5),\"$floor\"" \
        "wall,POINT (2 2),\"$wall\"" >titled.csv
    printf '%s\n' 'box;kind;geom' "$floor;floor;$floor" "$floor;wall;$wall" >boxed.csv
    assert_equal "$(measure area titled.csv boxed.csv --walls kind=wall | xargs)" '96 96'
    local o=0000000000000000 five=0000000000001440
    printf '%s\n' id,geom "1,01030000000100000004000000$o$o$five$o$five$five$o$o" >copied.csv
    run -1 map2poly copied.csv
    assert_output --partial 'ogr2ogr -f GeoJSON -oo'
}

@test "an SVG shape with no paint can mark a route or a start" {
    echo '<svg><g id="walls"><path d="M0 0H1V1H0ZM19 19H20V20H19Z"/></g><g id="routes" fill="none">
        <path d="M5 5H9"/><path d="M5 7H9" stroke="red"/></g><circle id="g" cx="3" cy="4" r="1" fill="none"/>
        <rect width="99" height="99" fill="none"/></svg>' >marks.svg
    assert_equal "$(map2poly -q marks.svg --patrols routes --table patrols | field y | xargs)" '5 5 7 7'
    assert_equal "$(map2poly -q marks.svg --guards g --table starts | field y)" 4
    assert_equal "$(measure area marks.svg --guards g)" 398
}
