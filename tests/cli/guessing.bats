#!/usr/bin/env bats
# What map2poly takes for the walls and for the inside, when no flag says.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load tables
load levels

# A room of 5 by 3 cells on a canvas of 12 by 9.
HOUSE=(............ ............ ..#######... ..#ooooo#... ..#ooooo#... ..#ooooo#... ..#######...
    ............ ............)
PLAN=("${HOUSE[@]}")

# layer NAME CHARACTER=TILE...: a layer of PLAN. Tile 3 has the property wall=true.
layer() {
    local pair script=
    for pair in "${@:2}"; do script+="s/[${pair%=*}]/${pair#*=}/g; "; done
    printf '<layer name="%s"><data encoding="csv">%s</data></layer>' "$1" \
        "$(printf %s "${PLAN[@]}" | sed "$script s/[^0-9]/0/g; s/./&,/g; s/,$//")"
}

# thing CLASS X Y
thing() {
    printf '<objectgroup name="Things"><object type="%s" x="%s" y="%s"><point/></object></objectgroup>' "$@"
}

tiled() {
    printf '<map width="%d" height="%d" tilewidth="1" tileheight="1"><tileset firstgid="1" name="t">
        <tile id="2"><properties><property name="wall" type="bool" value="true"/></properties></tile>
        </tileset>%s</map>' "${#PLAN[0]}" "${#PLAN[@]}" "$*" >level.tmx
}

# ldtk NAME,NAME CELLS...: a project with those two values, and a level of 3 by 2 for each CELLS.
ldtk() {
    local cells levels=() IFS=,
    for cells in "${@:2}"; do
        levels+=("$(printf '{"identifier":"L%d","pxWid":3,"pxHei":2,"layerInstances":[{
            "__identifier":"Cells","__type":"IntGrid","__cWid":3,"__cHei":2,"__gridSize":1,
            "layerDefUid":1,"intGridCsv":[%s]}]}' "${#levels[@]}" "$cells")")
    done
    printf '{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,
        "identifier":"%s"},{"value":2,"identifier":"%s"}]}]},"levels":[%s]}' \
        "${1%,*}" "${1#*,}" "${levels[*]}" >level.ldtk
}

# boxes "PROPERTIES X1 Y1 X2 Y2"...
boxes() {
    printf '%s\n' "$@" | awk '
        { printf "%s{\"type\":\"Feature\",\"properties\":{%s},\"geometry\":{\"type\":\"Polygon\",",
              (NR > 1 ? "," : "{\"type\":\"FeatureCollection\",\"features\":["), ($1 == "-" ? "" : $1)
          printf "\"coordinates\":[[[%s,%s],[%s,%s],[%s,%s],[%s,%s]]]}}", $2, $3, $4, $3, $4, $5, $2, $5 }
        END { print "]}" }' >level.geojson
}

drawing() {
    echo "<svg viewBox='0 0 30 20'><g fill='none' stroke='black' stroke-width='0.2'>$1</g></svg>" >level.svg
}

@test "painted floor, things or the starts show the inside; --keep largest still keeps the largest" {
    local walls
    walls=$(layer Walls '#=2')
    tiled "$(layer Paint o=1)" "$walls"
    assert_equal "$(measure area level.tmx) $(measure area level.tmx --keep largest)" "15 73"
    [[ $(map2poly level.tmx --table provenance) == *"--keep auto"* ]]
    assert_equal "$(measure area level.tmx --radius 0.5 --scale 2)" 45
    tiled "$(layer Water '.o#=4')" "$(layer Island o=1)" "$walls"
    assert_equal "$(measure area level.tmx)" 15
    tiled "$(layer Backdrop '.o#=4')" "$(layer Floor o=1)" "$walls"
    assert_equal "$(measure area level.tmx)" 15
    for class in door Player; do
        tiled "$walls" "$(thing "$class" 4 4)"
        assert_equal "$(measure area level.tmx)" 15
    done
    tiled "$walls" "$(thing owl 4 4)"
    assert_equal "$(measure area level.tmx --guards owl)" 15
}

@test "a roof, or one chest in a hut, does not move the level; nor does anything if the player is out" {
    tiled "$(layer Roofs o=1)" "$(layer Walls '#=2')" "$(thing chest 4 4)"
    assert_equal "$(measure area level.tmx)" 73
    PLAN=(.........#ooo .........#### ............. ooooooo......)
    tiled "$(layer Litter o=1)" "$(layer Walls '#=2')"
    assert_equal "$(measure area level.tmx)" 44
    PLAN=("${HOUSE[@]}")
    tiled "$(layer Floor o=1)" "$(layer Walls '#=2')" "$(thing player 1 1)"
    assert_equal "$(measure area level.tmx)" 73
    assert_equal "$(complaints level.tmx)" ""
}

@test "a margin round a building is kept with a warning, whose command gives the inside" {
    tiled "$(layer Walls '#=2')"
    [[ $(complaints level.tmx) == *"the outside of a building"* ]]
    assert_equal "$(measure area level.tmx) $(offered 1 level.tmx)" "73 15"
    assert_equal "$(complaints level.tmx --keep largest)" ""
    printf '%s\n' "${HOUSE[@]}" | tr o . >"it's here.txt"
    assert_equal "$(offered 1 "it's here.txt")" 15
    drawing '<rect x="1" y="1" width="28" height="18"/><rect x="8" y="5" width="12.2" height="10.2"/>'
    assert_near "$(offered 1 level.svg)" 120 1e-9
}

@test "a blank page that a gap lets in is warned of, and --seal drops it" {
    drawing '<path d="M14 12H12V8H18V12H15"/>'
    [[ $(complaints level.svg) == *"reached through a gap"* ]]
    assert_near "$(offered 1 level.svg)" 22.24 1e-4
    assert_near "$(offered 1 level.svg --radius 0.2)" 18.48 0.01
    refuses 1 "--seal 0.5 encloses no room" map2poly level.svg --seal 0.5
    PLAN[6]=..###o###...
    tiled "$(layer Floor o=1)" "$(layer Walls '#=2')"
    assert_equal "$(offered 1 level.tmx)" 16
}

@test "an arena with pillars, hollow crates or a fence is no outside" {
    drawing '<path d="M10 5V15M14 8H20V12"/>'
    assert_equal "$(complaints level.svg)" ""
    drawing "$(printf '<rect x="%s" y="%s" width="1" height="1"/>' 5 5 20 5 12 10 5 14 20 14)"
    assert_equal "$(complaints level.svg)" ""
    for file in "$EXAMPLES"/*.{tmx,ldtk,dd2vtt,yaml,svg,geojson,txt,map,polygons}; do
        assert_equal "$(complaints "$file")" ""
    done
}

@test "tiles that are marked as walls are weighed against a layer's name" {
    PLAN=('#ooo#' '#oxo#' '#ooo#')
    tiled "$(layer Walls '#x=3')"
    assert_equal "$(measure area level.tmx)" 8
    tiled "$(layer Walls '#=3' o=1)"
    refuses 1 'the property "wall=true" and the layer "Walls" both could' map2poly level.tmx
    assert_equal "$(offered 1 level.tmx) $(offered 2 level.tmx)" "9 1"
    tiled "$(layer Walls '#=2')" "$(layer Props x=3)"
    assert_equal "$(offered 1 level.tmx) $(offered 3 level.tmx)" "8 9"
}

@test "two names for walls are one choice if they agree, and else each is offered" {
    PLAN=('#ooo#' '#oxo#' '#ooo#')
    tiled "$(layer Walls '#=2')" "$(layer Collision '#=1')" "$(layer 'no collision' x=1)"
    assert_equal "$(measure area level.tmx)" 9
    tiled "$(layer Walls '#=2')" "$(layer Obstacles x=1)"
    assert_equal "$(for i in 1 2 3; do offered "$i" level.tmx; done | xargs)" "8 9 14"
    tiled "$(layer Walls x=2)" "$(layer Buildings '#=1')"
    assert_equal "$(offered 1 level.tmx)" 8
    tiled "$(layer Ground '#ox=1')" "$(layer Trees '#=2')"
    assert_equal "$(offered 1 level.tmx)" 9
}

@test "buildings block beside a barrier, but not round their own walls" {
    boxes '"building":"yes" 0 0 10 10' '"building":"hut" 20 20 30 30' '"barrier":"wall" 14 14 15 15' \
        '"building":"no" 20 0 25 5'
    assert_equal "$(measure area level.geojson)" 699
    boxes '"building":"yes" 0 0 10 10' '"building":"yes" 20 20 30 30'
    assert_equal "$(measure area level.geojson)" 700
    boxes '"building":"yes" 0 0 20 10' '"building":"yes" 20 20 30 30' '"indoor":"wall" 4 4 5 5'
    assert_equal "$(measure area level.geojson)" 199
    boxes '- 0 0 10 10' '- 20 20 30 30' '- 0 20 10 25'
    assert_equal "$(offered 1 level.geojson)" 650
}

@test "cells that are named floor do not become walls" {
    ldtk floor,pit 1,1,0,1,2,0
    assert_equal "$(measure area level.ldtk)" 3
    ldtk floor,rock 1,1,0,1,2,0
    assert_equal "$(offered 1 level.ldtk --keep all) $(offered 2 level.ldtk)" "5 3"
    tiled "$(layer Floor o=1)"
    assert_equal "$(measure area level.tmx)" 15
    PLAN=(........ .oooooo. .oooooo. .oooooo. .oooooo. .oooooo. .oooooo. .oooooo. ........)
    tiled "$(layer All o=1)"
    assert_equal "$(offered 1 level.tmx)" 42
}

@test "a project makes one choice, which serves a level without walls too" {
    ldtk wall,rug 1,0,0,0,2,0 2,2,0,0,0,0 0,0,0,0,0,0
    assert_equal "$(measure area level.ldtk | xargs)" "5 6 6"
    assert_equal "$(measure area level.ldtk --map L1)" 6
    ldtk floor,pit 1,1,0,0,0,0 0,0,0,0,0,0
    assert_equal "$(measure area level.ldtk)" 2
    [[ $(complaints level.ldtk) == *"L1: left out"* ]]
    refuses 1 "no level has any of the floor" map2poly level.ldtk --floor pit --walls none
    ldtk a,b 7,0,0,0,0,0 0,0,0,0,0,0
    assert_equal "$(measure area level.ldtk --walls 7 | xargs)" "5 6"
}

@test "a choice that blocks nothing is not made in silence" {
    tiled "$(layer Collision)" "$(layer Trees '#=2')"
    refuses 1 "say what blocks" map2poly level.tmx
    [[ $(complaints level.tmx --walls Collision) == *'"Collision" holds nothing that can block'* ]]
}

@test "the usual thickness is reported, and questioned where it closes a door" {
    echo 'MULTILINESTRING ((0 0, 2 0, 2 1, 0 1, 0 0), (1 0, 1 0.46), (1 0.54, 1 1))' >plan.wkt
    assert_near "$(offered 1 plan.wkt --walls lines)" 1.96 0.01
    run --separate-stderr map2poly "$EXAMPLES/tavern.dd2vtt" --scale 2
    [[ $stderr == *"made the lines 0.2 thick"* ]]
}

@test "the picture labels each layer and region with a flag that picks it" {
    tiled "$(layer 'A &amp; B' o=1)" "$(layer Walls '#=2')"
    run --separate-stderr map2poly level.tmx --picture choices.svg
    assert_output ""
    python3 -c 'import sys, xml.etree.ElementTree as tree
print("\n".join(text for text in tree.parse("choices.svg").getroot().itertext() if text[:2] == "--"))' >flags
    grep -qx -- "--walls 'A & B'" flags
    assert_equal "$(sed -n 's/^--keep //p' flags | while read -r at; do
        measure area level.tmx --keep "$at"
    done | xargs)" "73 15"
    refuses 2 "ends in .svg" map2poly level.tmx --picture choices.png
}

@test "a border round the page, or thousands of vertices, do not hide an open door" {
    local hut='<path d="M14 12H12V8H18V12H15"/>' border specks
    for border in 'M1 1H29V19H1Z' 'M0 0H30V20H0Z' 'M1 1H29V19H1ZM22 19V17H29'; do
        drawing "<path d='$border'/>$hut"
        assert_near "$(offered 1 level.svg)" 22.24 1e-4
    done
    drawing '<rect x="1" y="1" width="28" height="18"/><path d="M10 5V15M14 8H20V12"/>'
    assert_equal "$(complaints level.svg)" ""
    assert_equal "$(measure area level.svg --seal 1)" "$(measure area level.svg)"
    specks=$(for i in {0..119}; do
        echo "<circle cx='$((1250 + i % 12 * 45))e-2' cy='$((850 + 30 * (i / 12)))e-2' r='0.02' fill='black' stroke='none'/>"
    done)
    drawing "$hut$specks"
    assert_near "$(offered 1 level.svg)" 22.09 0.01
}

@test "shapes that are named somewhat like walls are not left out in silence" {
    boxes '"type":"floor" 0 0 20 10' '"type":"wall" 1 1 2 2' '"type":"inner_wall" 3 1 5 2' \
        '"type":"column" 6 1 10 2' '"type":"rug" 1 5 9 9'
    assert_equal "$(measure area level.geojson) $(offered 1 level.geojson)" "199 193"
    assert_equal "$(complaints level.geojson --walls wall)" ""
    boxes '"type":"floor" 0 0 20 10' '"type":"pillar" 1 1 2 2'
    assert_equal "$(offered 1 level.geojson)" 199
    printf '<svg viewBox="0 0 30 20">%s</svg>' "$(printf '<rect id="%s" x="%s" y="1" width="1" height="1"/>' \
        wall 1 wall-2 3 wall-3 5 wall-shadow 7)" >level.svg
    assert_equal "$(offered 1 level.svg)" 597
    boxes '"type":"floor" 0 0 20 10' '"type":"wall" 1 1 2 2' '"type":"rug" 1 5 9 9'
    run -0 map2poly level.geojson -o level.sk
    assert_line --partial 'level: left out 1 other shape'
}

@test "storeys that are laid over each other are offered one by one" {
    boxes '"type":"floor","level":'{0,1}' 0 0 20 10' '"type":"wall","level":0 1 1 2 2' \
        '"type":"wall","level":1 3 1 5 2'
    assert_equal "$(offered 1 level.geojson) $(offered 2 level.geojson)" "199 198"
}

@test "lines and inner polygons that have no properties do not pass for floor" {
    local floor='"POLYGON ((0 0,20 0,20 10,0 10,0 0))"'
    printf '%s\n' WKT "$floor" '"LINESTRING (5 0,5 6)"' >bare.csv
    assert_equal "$(measure area bare.csv)" 200
    assert_near "$(offered 1 bare.csv)" 199.395 1e-9
    boxes '- 0 0 20 10' '- 1 1 2 2'
    [[ $(complaints level.geojson) == *"lie within another"* ]]
    boxes '- 0 0 20 10' '- 18 1 25 2'
    assert_equal "$(complaints level.geojson)" ""
}

@test "a few more walls, or a small painted floor, are warned of" {
    PLAN=("${HOUSE[@]}")
    PLAN[4]=..#ooxoo#...
    tiled "$(layer Floor ox=1)" "$(layer Walls '#=2')" "$(layer 'Inner walls' x=2)"
    assert_equal "$(measure area level.tmx) $(offered 1 level.tmx)" "15 14"
    [[ $(complaints level.tmx) == *'"Inner walls" does not all block'* ]]
    PLAN=(............{,,,} ....###..... ....ooo..... ............{,,,})
    tiled "$(layer Floor o=1)" "$(layer Walls '#=2')"
    assert_equal "$(offered 1 level.tmx)" 3
}
