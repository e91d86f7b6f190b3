load helpers
load tables

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    map2poly "$ROOT/data/dockyard.wkt" | skeletonize | segmentize | hidespots -o level.sk
    simulate level.sk --search propagate,diffuse --episodes 2 --duration 6 --trace --quiet -o traced.sk
}

setup() {
    common_setup
    ln -s "$BATS_FILE_TMPDIR"/*.sk .
}

# xpath FILE EXPRESSION, in which SVG's elements have no namespace.
xpath() {
    sed 's/ xmlns="[^"]*"//' "$1" | xmllint --xpath "$2" -
}

layers_in() {
    xpath "$1" '//g[@class="map"]/g/@class' | cut -d'"' -f2 | uniq | paste -sd' '
}

texts_in() {
    xpath "$1" "${2:-}//text/text()" | paste -sd'|'
}

# outline_of FILE LAYER: the points of the layer's last path, as lines of "x y".
outline_of() {
    xpath "$1" "string((//g[@class='$2']/path)[last()]/@d)" | tr 'MLZ' '\n' | grep .
}

# room Y_AXIS [TABLE HEADER ROW...]: a 20 by 10 room. At --width 438, a unit is 20 pixels.
room() {
    stream maps map,y_axis "room,$1"
    stream vertices map,layer,x,y room,{walk,sight},{0\,0,20\,0,20\,10,0\,10}
    [ $# = 1 ] || stream "${@:2}"
}

@test "the format follows the name, and every format gives the same bytes each time" {
    for format in svg png pdf html; do
        visualize level.sk -o "level.$format"
        visualize level.sk --format $format | cmp - "level.$format"
    done
    xmllint --noout level.svg
    assert_equal "$(head -c 4 level.png | tail -c 3)" PNG
    assert_equal "$(od -An -j16 -N4 -tu4 --endian=big level.png | tr -d ' ')" 1800
    run pdftotext level.pdf -
    assert_output --partial 'hiding spot'
    run pdfinfo level.pdf
    assert_output --regexp 'Page size: +675 x'
    refute_output --partial Date
    visualize level.sk | cmp - level.svg
}

@test "what the dataset holds is drawn, or the layers chosen" {
    visualize level.sk -o all.svg
    assert_equal "$(layers_in all.svg)" 'walls skeleton segments spots'
    assert_equal "$(xpath all.svg "string(//g[@class='spots']/path/@d)" | tr -cd Z | wc -c)" \
        "$(tablecat level.sk --table spots | tail -n +2 | wc -l)"
    visualize level.sk --layers spots,walk -o some.svg
    assert_equal "$(layers_in some.svg)" 'walk spots'
    assert_equal "$(texts_in some.svg "//g[@class='legend']")" 'walkable|hiding spot'
    visualize level.sk --without segments,spots --bare -o fewer.svg
    assert_equal "$(layers_in fewer.svg)" 'walls skeleton'
    assert_equal "$(xpath fewer.svg 'count(//text)')" 0
}

@test "y runs as in the source, and the scale bar is true" {
    room up skeleton map,x1,y1,x2,y2 room,0,0,10,5 | visualize --width 438 -o up.svg
    room down skeleton map,x1,y1,x2,y2 room,0,0,10,5 | visualize --width 438 --unit m -o down.svg
    assert_equal "$(outline_of up.svg skeleton | paste -sd,)" '19 238,219 138'
    assert_equal "$(outline_of down.svg skeleton | paste -sd,)" '19 38,219 138'
    assert_equal "$(texts_in down.svg "//g[@class='scale']")" '2 m|x|y'
    assert_equal "$(xpath down.svg "string(//g[@class='scale']/path/@d)")" \
        'M10.5 256L10.5 261L50.5 261L50.5 256'
}

@test "--crop shows a rectangle, and leaves out what is far from it" {
    room down spots map,x,y room,1,1 room,19,9 | visualize --crop 4,2,0,0 --width 438 -o crop.svg
    assert_equal "$(outline_of crop.svg spots | cut -d' ' -f1 | paste -sd,)" 119,122.25,119,115.75
}

@test "the other tools' tables each have a layer" {
    coverpoints level.sk | isovist --at 11,14 --from 11,14 --to 30,14 |
        findpath --from 7,2 --to 30,25 -o all.sk
    echo $'x1,y1,x2,y2\n11,14,30,14' >pairs.csv
    isovist all.sk pairs=pairs.csv | visualize --with covers --without skeleton,segments -o all.svg
    assert_equal "$(layers_in all.svg)" \
        'isovists walls covers contours sightlines paths spots coverpoints viewpoints'
    isovist level.sk --grid 2 | visualize --layers walls,viewpoints -o grid.svg
    assert_equal "$(layers_in grid.svg)" 'viewpoints walls'
    assert_regex "$(texts_in grid.svg)" 'visible area'
}

@test "patrols go round walls, with starts, goals and exposure" {
    local data=$ROOT/data
    map2poly "$data/museum.wkt" | simulate - patrols="$data/museum-patrols.csv" --search scripted \
        --hiders 0 --exposure 1 --episodes 1 --duration 30 --quiet -o watched.sk
    visualize watched.sk starts="$data/museum-starts.csv" goals="$data/museum-goals.csv" -o watched.svg
    assert_equal "$(layers_in watched.svg)" 'exposure walls patrols starts goals'
    assert_regex "$(texts_in watched.svg)" 'never seen.*seen, % of the time'
    visualize watched.sk --with unseen -o unseen.svg
    assert_equal "$(layers_in unseen.svg)" 'unseen walls patrols'

    echo 'POLYGON((0 0,20 0,20 10,0 10,0 0),(9 2,11 2,11 9,9 9,9 2))' >pillar.wkt
    echo $'x,y\n5,5\n15,5' >round.csv
    map2poly pillar.wkt | visualize - patrols=round.csv --width 438 -o round.svg
    assert_equal "$(xpath round.svg "string(//g[@class='patrols']/path/@d)")" \
        'M119 138L199 198L239 198L319 138L239 198L199 198L119 138'
}

@test "maps, runs and times each get a panel" {
    two_rooms | visualize -o rooms.svg
    assert_regex "$(texts_in rooms.svg)" '^cell\|.*\|room\|'
    visualize traced.sk --time 1,5 -o sheet.svg
    assert_equal "$(xpath sheet.svg 'count(//g[@class="map"])')" 4
    assert_equal "$(xpath sheet.svg 'count(//g[@class="legend"])')" 1
    visualize traced.sk --run search=diffuse --episode 1 --with looked -o one.svg
    assert_regex "$(texts_in one.svg)" '^dockyard\|diffuse against farthest, episode 1\|'
    assert_regex "$(layers_in one.svg)" '^looked walls skeleton segments traces spots sightings$'
}

# A guard at (5, 5) that looks along +x for 2 s, and then along -x for 2 s.
watchman() {
    room down
    stream trace map,run,episode,t,team,agent,x,y,heading \
        room,r,0,{0,1},guard,0,5,5,0 room,r,0,{2,3},guard,0,5,5,180
    stream cones map,run,episode,team,sight,fov,rays "room,r,0,guard,8,$1,$2"
}

@test "a cone reaches its range, and stops at a wall" {
    watchman 60 3 | visualize --time 0 --width 438 -o open.svg
    assert_equal "$(outline_of open.svg cones | paste -sd,)" '119 138,257.56 58,279 138,257.56 218'
    watchman 60 0 | visualize --time 3 --width 438 -o cut.svg
    assert_equal "$(outline_of cut.svg cones | sort -n | paste -sd,)" '19 195.74,19 80.26,119 138'
}

@test "where the guards looked is a share of the time" {
    watchman 60 0 | visualize --layers looked -o half.svg
    assert_equal "$(texts_in half.svg "//g[@class='legend']")" 'watched, % of the time|0|10|20|30|40|50'
    watchman 360 0 | visualize --layers looked -o whole.svg
    assert_regex "$(texts_in whole.svg "//g[@class='legend']")" '\|100$'
}

@test "a moment has the belief and the barks of its time" {
    {
        watchman 60 0
        stream segments map,segment,x1,y1,x2,y2 room,4,1,1,2,1 room,7,10,5,11,5
        stream beliefs map,run,episode,t,segment,value room,r,0,0,4,1 room,r,0,2,4,0 room,r,0,2,7,0.5
        stream events map,run,episode,seq,t,kind,team,agent,text 'room,r,0,0,2,bark,guard,0,over here'
    } >told.sk
    visualize told.sk --time 1.9 --width 438 -o before.svg
    assert_equal "$(outline_of before.svg belief | paste -sd,)" '39 58,59 58'
    refute_regex "$(texts_in before.svg)" 'over here'
    visualize told.sk --time 2 --width 438 -o after.svg
    assert_equal "$(outline_of after.svg belief | paste -sd,)" '219 138,239 138'
    assert_equal "$(texts_in after.svg "//g[@class='barks']")" 'over here'
}

# A hall with a door at x = 10 that opens at 2 s, a dark zone from x = 4 to 8, and guard Ada at
# (2, 5), who looks along it as far as 16.
guarded_hall() {
    room down
    stream doors map,x1,y1,x2,y2,key room,10,0,10,10,card
    stream zones map,zone,visibility room,0,0.25
    stream zone_points map,x,y room,{4\,0,8\,0,8\,10,4\,10}
    stream bodies map,agent,name room,0,Ada
    stream trace map,run,episode,t,team,agent,x,y,heading room,r,0,{0,3},guard,0,2,5,0
    stream cones map,run,episode,team,sight,fov room,r,0,guard,1,90
    stream own_cones map,run,episode,team,agent,sight,fov room,r,0,guard,0,16,2
    stream events map,run,episode,seq,t,kind,team,agent,text room,r,0,0,2,state,guard,0,chasing
    stream overlay_items map,run,episode,overlay,item,shape,x,y,side room,r,0,open,0,door,,, \
        room,r,0,awareness,0,guard,,, room,r,0,scent,0,cell,15,1,2 room,r,0,scent,1,cell,17,1,2
    stream overlays map,run,episode,overlay,t,item,value room,r,0,open,2,0,1 \
        room,r,0,awareness,2,0,0.5 room,r,0,scent,0,0,1 room,r,0,scent,2,0,0 room,r,0,scent,2,1,1
}

# xs_of FILE PATH: the different x of its points, in the units of a room.
xs_of() {
    xpath "$1" "string($2/@d)" | tr 'MLZ' '\n' | awk 'NF { printf "%.0f\n", ($1 - 19) / 20 }' | sort -nu | paste -sd' '
}

@test "a guard's own cone stops at a closed door, and is filled only where it would notice" {
    guarded_hall >hall.sk
    visualize hall.sk --time 1 --width 438 -o shut.svg
    assert_equal "$(xs_of shut.svg "//g[@class='cones'][2]/path")" '2 10'
    assert_equal "$(xs_of shut.svg "//g[@class='cones'][1]/path")" '2 4 6 8 10'
    assert_regex "$(texts_in shut.svg)" 'needs card.*Ada: patrolling.*locked door'
    visualize hall.sk --time 2 --width 438 -o open.svg
    assert_equal "$(xs_of open.svg "//g[@class='cones'][2]/path")" '2 18'
    assert_regex "$(texts_in open.svg)" 'Ada: chasing.*sight, chasing.*open door.*awareness'
}

@test "an overlay that no code knows is drawn under its name" {
    guarded_hall >hall.sk
    for case in '1:14 16' '2:16 18'; do
        visualize hall.sk --time "${case%:*}" --width 438 -o scent.svg
        assert_equal "$(xs_of scent.svg "//g[@class='belief']/path")" "${case#*:}"
    done
    assert_regex "$(texts_in scent.svg "//g[@class='legend']")" scent
}

@test "a stealth level's rooms, stops and kinds of low wall are named" {
    map2poly --quiet "$ROOT/data/manor.tmx" --preset stealth --radius 0.3 -o manor.sk
    visualize manor.sk -o manor.svg
    texts=$(texts_in manor.svg)
    for name in $(tablecat manor.sk --table stops | cut -d, -f4 | tail -n +2) 'too near a wall' \
        $(tablecat manor.sk --table scenery | awk -F, 'NR > 1 { print $4 == "room" ? $5 : $4 }' | sort -u); do
        assert_regex "$texts" "$name"
    done
}

@test "exposure shades a doorway that holds no cell's centre" {
    echo 'POLYGON((0 0,4 0,4 4,10 4,10 0,20 0,20 10,10 10,10 5,4 5,4 10,0 10,0 0))' >rooms.wkt
    printf '%s\n' x,y 1,1 >post.csv
    map2poly rooms.wkt --radius 0.3 | simulate - patrols=post.csv --search scripted --hiders 0 \
        --sight 0.1 --exposure 0.5 --episodes 1 --duration 0.1 --quiet | visualize --layers exposure --width 438 -o door.svg
    # The boxes of cells that lie over the middle of the doorway.
    assert [ "$(xpath door.svg "//g[@class='exposure']/path/@d" | tr M '\n' | tr LZ '  ' |
        awk '$1 < 158 && $5 > 158 && $2 < 150 && $6 > 150' | wc -l)" -gt 0 ]
}

@test "panels of runs on different inputs can be told apart" {
    for x in 7 11; do
        printf '%s\n' team,x,y "hider,$x,14" >starts.csv
        simulate level.sk starts=starts.csv --episodes 1 --duration 1 --trace --quiet --save both.db
    done
    visualize level.sk both.db -o both.svg
    assert_equal "$(texts_in both.svg | tr '|' '\n' | grep -E 'inputs [0-9a-f]{8}' | sort -u | wc -l)" 2
}

@test "a gap's labels are those of its tiles, and its volume has its routes" {
    room down | gaplabel --from 1.5,1.5 --to 4.5,2.5 --dt 6 --style simple,nowait -o gap.sk
    visualize gap.sk -o gap.svg
    assert_equal "$(texts_in gap.svg "//g[@class='labels']")" \
        "$(tablecat gap.sk --table tiles | awk -F, 'NR > 1 { print "[" $5 ", " $6 "]" }' | paste -sd'|')"
    visualize gap.sk --without labels -o plain.svg
    assert_equal "$(layers_in plain.svg)" 'gaps walls routes ends'
    visualize gap.sk --volume -o volume.svg
    assert_regex "$(texts_in volume.svg)" 'time, s\|wall\|simple\|nowait\|'
    refuses 1 'there is no gap 3' visualize gap.sk --gap 3
}

# episodes COLUMNS ROW...
episodes() {
    stream episodes "map,run,episode,$1" "${@:2}"
}

@test "bars show means with their intervals" {
    episodes search,alert_pct m,a,0,cheat,18 m,a,1,cheat,20 m,a,2,cheat,22 \
        m,b,{0,1,2},diffuse,10 | visualize --chart alert_pct -o bars.svg
    assert_equal "$(texts_in bars.svg "//g[@class='bar']")" '20.0|10.0'
    # The axis has 25 in 300 pixels from y = 320, and the interval is 20 ± 4.303 × 2 / √3.
    assert_regex "$(xpath bars.svg "string(//g[@class='bar'][1]/path[1]/@d)")" '^M[0-9.]+ 80L.* 320Z$'
    assert_regex "$(xpath bars.svg "string(//g[@class='bar'][1]/path[2]/@d)")" '^M[0-9.]+ 139.62L[0-9.]+ 20.38M'
}

@test "two numeric settings make a grid, in the order of --by" {
    episodes guards,sight,alert_pct m,a,0,1,5%,1 m,b,0,1,20%,2 m,c,0,2,5%,3 m,d,0,2,20%,4 >grid.sk
    visualize grid.sk --chart alert_pct -o grid.svg
    assert_equal "$(texts_in grid.svg "//g[@class='panel']")" '1.0|2.0|3.0|4.0|5%|20%|sight|1|2|guards'
    visualize grid.sk --chart alert_pct --by sight,guards -o turned.svg
    assert_equal "$(texts_in turned.svg "//g[@class='panel']")" '1.0|3.0|2.0|4.0|1|2|guards|5%|20%|sight'
    visualize grid.sk --chart alert_pct --by guards -o pooled.svg
    assert_equal "$(texts_in pooled.svg "//g[@class='bar']")" '1.5|3.5'
    refuses 1 'a grid needs two settings' visualize grid.sk --chart alert_pct --by guards --kind grid
}

@test "a survival curve drops at each catch, and not when time runs out" {
    episodes end_time,finished m,a,0,10,1 m,a,1,20,1 m,a,{2,3},40,0 |
        visualize --chart end_time -o curve.svg
    assert_equal "$(xpath curve.svg "string(//g[@class='curve']/path/@d)" | tr ML '\n' |
        awk 'NF { print $2 }' | uniq | paste -sd,)" 20,100,180
}

@test "a chart reads only results, so different skeletons do not clash" {
    skeletonize level.sk --prune 2 | segmentize |
        simulate --episodes 2 --duration 6 --quiet -o pruned.sk
    visualize traced.sk pruned.sk --chart alert_pct --by prune,search -o chart.svg
    assert_equal "$(xpath chart.svg 'count(//g[@class="bar"])')" 3
}

@test "names that look like markup, or are not UTF-8, stay text" {
    local name='</text></script><b>&"é'
    map2poly "$ROOT/data/museum.wkt" --name "$name" -o named.sk
    visualize named.sk --title $'a\001b\xffc\xed\xa0\x80' -o named.svg
    assert_equal "$(xpath named.svg 'string(//text[2])')" "$name"
    assert_equal "$(xpath named.svg 'string(//title)')" 'a b�c���'
    visualize named.sk --title $'a\xffc' -o named.pdf
    run pdftotext named.pdf -
    assert_line --partial "$name"
}

@test "a replay of 250 s is under 2 MB, however busy the belief" {
    segmentize level.sk --length 0.12 |
        simulate --search diffuse --lambda 0.9 --episodes 1 --trace | visualize -o replay.html
    assert [ "$(stat -c %s replay.html)" -lt 2000000 ]
}

@test "bad requests name the cause, and leave the old picture whole" {
    echo old >old.svg
    refuses 2 'there is no layer "wal"; the layers are walk,' visualize level.sk --layers wal
    refuses 1 'run coverpoints first' visualize level.sk --layers contours -o old.svg
    refuses 1 'simulate --trace' visualize level.sk --time 3 -o old.svg
    refuses 1 'gaplabel' visualize level.sk --volume -o old.svg
    refuses 1 'simulate' visualize level.sk --chart alert_pct -o old.svg
    refuses 1 'runs from 0 to 5.98 s' visualize traced.sk --time 6.01 -o old.svg
    refuses 1 'no traced episode matches' visualize traced.sk --episode 2 -o old.svg
    refuses 1 'no traced episode matches' visualize level.sk --run search=cheat -o old.svg
    refuses 2 'no setting "serch"' visualize traced.sk --run serch=cheat
    refuses 2 'give --time T' visualize traced.sk --layers cones
    refuses 2 'not numbers' visualize traced.sk --time 1,x
    refuses 2 'two opposite corners' visualize level.sk --crop 1,1,1,5
    refuses 2 'add --chart' visualize traced.sk --by search
    refuses 2 'does not go with --chart' visualize traced.sk --chart alert_pct --time 1
    refuses 2 'end_time and first_sight' visualize traced.sk --chart caught --kind survival
    refuses 2 'cannot tell the format' visualize level.sk -o level.jpg
    refuses 2 'disagrees' visualize level.sk --format png -o old.svg
    refuses 1 'too large' visualize level.sk --width 20000 -o huge.png
    episodes alert_pct m,a,0,1 >results.sk
    refuses 1 'nothing with coordinates' visualize results.sk -o old.svg
    assert_equal "$(cat old.svg)" old
    visualize traced.sk --time 6 -o end.svg
}

@test "a picture is not printed on a terminal" {
    run on_terminal 'visualize level.sk'
    assert_output --partial 'name a file with -o'
}

@test "only visualize and liveview are linked to cairo" {
    local tool linked=()
    for tool in "$(dirname "$(command -v visualize)")"/*; do
        ! grep -qa libcairo "$tool" || [ "${tool##*/}" = liveview ] || linked+=("${tool##*/}")
    done
    assert_equal "${linked[*]}" visualize
}
