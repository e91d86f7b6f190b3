#!/usr/bin/env bats
# Stealth levels from editors: map2poly --preset stealth, and the flags that it stands for.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load levels

# rows TABLE: from level.sk, without the header and the map, with spaces between.
rows() {
    tablecat level.sk --table "$1" | tail -n +2 | cut -d, -f2- | paste -sd ' '
}

# object ID CLASS NAME X Y [SHAPE [KEY=VALUE...]]: SHAPE is "", WxH, or a polyline's points.
# A VALUE of "#ID" is a reference.
object() {
    local size='' shape='<point/>' pair
    case ${6-} in
    *x*) size="width=\"${6%x*}\" height=\"${6#*x}\"" shape='' ;;
    ?*) shape="<polyline points=\"$6\"/>" ;;
    esac
    echo "<object id=\"$1\" type=\"$2\" name=\"$3\" x=\"$4\" y=\"$5\" $size><properties>"
    for pair in "${@:7}"; do
        case $pair in
        *=#*) echo "<property name=\"${pair%%=*}\" type=\"object\" value=\"${pair#*#}\"/>" ;;
        *) echo "<property name=\"${pair%%=*}\" value=\"${pair#*=}\"/>" ;;
        esac
    done
    echo "</properties>$shape</object>"
}

# draw OBJECTS [FLAG...]: two rooms in cells of 10, parted at x = 4 but for y from 2 to 4.
draw() {
    cat >level.tmx <<EOF
<map width="10" height="6" tilewidth="10" tileheight="10">
<objectgroup name="Walls">$(object 98 '' '' 40 0 10x20 && object 99 '' '' 40 40 10x20)</objectgroup>
<objectgroup name="${LAYER:-Things}">$1</objectgroup></map>
EOF
    rm -f level.sk
    map2poly level.tmx --walls Walls --preset stealth "${@:2}" -o level.sk
}

# refused MESSAGE OBJECTS
refused() {
    run -1 draw "$2"
    assert_output --partial "$1"
}

# The level of stealth.svg and stealth.ldtk.
assert_drawn() {
    assert_equal "$(rows bodies)" 'guard,0,Ann,1.2,,,6,,,, guard,1,Bob,,,,6,45,,, guard,2,camera_north,0,,,,,,90,6 hider,0,PlayerStart,,,,,,,,'
    assert_equal "$(rows starts)" "guard,0,8.5,1.5, guard,1,1.5,4.5, guard,2,7.5,$1,90 hider,0,0.5,0.5,"
    assert_equal "$(rows patrols)" '0,0,8.5,1.5,0, 0,1,6.5,1.5,0, 0,2,6.5,3.5,0, 1,0,1.5,4.5,0, 1,1,3.5,4.5,0,'
    assert_equal "$(rows doors)" '0,Gate,4.5,2,4.5,3,brass'
    assert_equal "$(rows zones)" '0,dark,0.3,1 1,bush,0,1'
    assert_equal "$(rows zone_points)" '0,0,0,0 0,1,4,0 0,2,4,5 0,3,0,5 1,0,0,2 1,1,1,2 1,2,1,3 1,3,0,3'
    assert_equal "$(rows stops)" '0,0,brass,2.5,0.5,0,brass 0,1,Ruby,9.5,4.5,2, 0,2,exit,0.5,4.5,0,'
    assert_output --partial 'did not use the properties "mood"'
}

@test "one level gives the same tables from SVG and from LDtk" {
    run -0 map2poly "$FIXTURES/stealth.svg" --preset stealth --scale 0.1 -o level.sk
    assert_drawn 0
    assert_output --partial 'left out the hidden group "draft"'
    run -0 map2poly "$FIXTURES/stealth.ldtk" --preset stealth -o level.sk
    assert_drawn 0.5
}

@test "the manor needs only the preset" {
    run -0 map2poly "$ROOT/data/manor.tmx" --preset stealth --radius 0.3 -o level.sk
    assert_output --partial '4 guards, 2 cameras, 1 hider, 11 doors, 13 zones, 3 stops: Vault key, then Diamond, then Gate'
    refute_output --regexp 'did not use|no use'
    assert_equal "$(rows doors | cut -d, -f2-7)" 'Vault door,7.5,3,7.5,4,Vault key 1'
    assert_equal "$(tablecat level.sk --table scenery | field kind | uniq | xargs)" 'room glass window'
}

@test "the heist loses nothing but its stairs and its hidden floor, and says so" {
    needs_shared
    run -0 map2poly "$SHARED/stealth/heist.tmx" --preset stealth --walls Walls,shelf \
        --low-walls glass,window,desk --radius 0.3 -o level.sk
    assert_output --partial '4 guards, 2 cameras, 1 hider, 17 doors, 11 zones, 3 stops: VaultKey, then Gold, then Van'
    assert_output --partial 'hidden group "Upstairs"'
    assert_output --partial 'no use for the objects of "stairs"'
    refute_output --partial 'did not use'
}

@test "without the preset or its flags, no new table is written" {
    map2poly "$ROOT/data/manor.tmx" --guards guard --patrols route -o level.sk
    run -1 grep -E 'bodies|zones|doors,|stops|scenery' <(grep -v map2poly level.sk)
}

@test "a flag replaces what the preset finds, and works without it" {
    local things
    things="$(object 1 key '' 15 15; object 2 gem Opal 25 15; object 3 door '' 40 20 10x20)"
    draw "$things" --stops gem --doors open
    assert_equal "$(rows stops)" '0,0,Opal,2.5,1.5,0,'
    run -1 tablecat level.sk --table doors
    map2poly level.tmx --walls Walls --cameras gem --scale 2 -o level.sk
    assert_equal "$(rows bodies) $(rows starts)" 'guard,0,Opal,0,,,,,,, guard,0,5,3,'
}

@test "a class outweighs a layer, and a layer a name" {
    LAYER=Rooms draw "$(object 1 '' Locker 0 0 40x60; object 2 guard 'Front door' 15 15)"
    assert_equal "$(rows bodies)" 'guard,0,Front door,,,,,,,,'
    assert_equal "$(tablecat level.sk --table scenery | field name | uniq)" Locker
    draw "$(object 1 '' 'Guard 2' 15 15; object 2 '' KeyDoor 40 20 10x20; object 3 '' 'Guard post' 5 5)"
    assert_equal "$(rows starts) $(rows doors)" 'guard,0,1.5,1.5, 0,KeyDoor,4.5,2,4.5,4,'
}

@test "a route goes to the guard that refers to it, that it names, or that is nearest" {
    draw "$(
        object 1 guard Ann 15 15 '' round=#6
        object 2 guard Bob 15 45
        object 3 guard Cy 85 15
        object 4 route '' 75 15 '0,0 0,10'
        object 5 waypoint '' 25 45 '' guard=Bob seq=2
        object 6 route '' 95 55 '0,0 -10,0'
        object 7 waypoint '' 35 45 '' guard=#2 seq=1 wait=3
    )"
    assert_equal "$(rows patrols)" '0,0,9.5,5.5,0, 0,1,8.5,5.5,0, 1,0,3.5,4.5,3, 1,1,2.5,4.5,0, 2,0,7.5,1.5,0, 2,1,7.5,2.5,0,'
}

@test "a route with no guard brings one, before the cameras" {
    draw "$(object 1 camera Eye 0 0; object 2 route Round 75 15 '0,0 0,10')"
    assert_equal "$(rows starts)" 'guard,0,7.5,1.5,90 guard,1,0,0,'
}

@test "doors run from wall to wall, however roughly they are drawn" {
    local shape
    for shape in '40 20 10x20' '43 22 4x16' '38 15 14x30' '45 21 0,0 0,18'; do
        read -r x y shape <<<"$shape"
        draw "$(object 1 door '' "$x" "$y" "$shape")"
        assert_equal "$(rows doors)" '0,,4.5,2,4.5,4,'
    done
    draw "$(object 1 door Left 40 20 10x10; object 2 door Right 40 30 10x10 key=#3; object 3 key Brass 5 5)"
    assert_equal "$(rows doors)" '0,Left,4.5,2,4.5,4,Brass'
}

@test "doors come from Universal VTT and Foundry" {
    run -0 map2poly "$FIXTURES/scene.json" --doors moving -o level.sk
    assert_output --partial 'unlocked 1 door'
    assert_output --partial 'left out 1 wall that can be walked through'
    assert_equal "$(rows doors)" '0,door6,5,2.05,5,3.95,'
    run -0 map2poly "$EXAMPLES/tavern.dd2vtt" --doors moving -o level.sk
    assert_output --partial '2 doors'
}

@test "zones stack with lamps over the dark and hiding places on top" {
    draw "$(
        object 1 locker '' 0 0 10x10
        object 2 light Lamp 20 30 '' radius=1
        object 3 dark Night 0 0 100x60 light=0.2
        object 4 room Gravel 50 0 50x60 loudness=2
    )" --scale 2
    assert_equal "$(rows zones)" '0,Gravel,1,2 1,Night,0.2,1 2,Lamp,1,1 3,locker,0,1'
    assert_regex "$(rows zone_points)" ' 2,0,6,6 .* 2,8,4,8 '
}

@test "stops follow their seq, and are each hider's unless they name one" {
    draw "$(
        object 1 player Al 5 5
        object 2 player Bea 5 15
        object 3 exit Out 5 55
        object 4 key K 15 5 '' seq=2 hider=Bea
        object 5 loot L 25 5 '' seq=1
    )"
    assert_equal "$(tablecat level.sk --table stops | cut -d, -f2,4 | xargs)" 'hider,name 0,L 0,Out 1,L 1,K 1,Out'
}

@test "a bad object is an error that names it" {
    refused '"Ajar" at 2,1.5 spans no passage' "$(object 1 door Ajar 15 10 10x10)"
    refused '"Sunk" at 4.5,0.5 spans no passage' "$(object 1 door Sunk 40 0 10x10)"
    refused '"Safe" at 4.5,3 needs the key "gold", which no stop gives' "$(object 1 door Safe 40 20 10x20 key=gold)"
    refused '"Safe" at 4.5,3 is locked, and has no key' "$(object 1 door Safe 40 20 10x20 locked=true)"
    refused '"Slit" at 1.5,1 has only two points' "$(object 1 dark Slit 10 10 '0,0 10,0')"
    refused '"Bulb" at 1,1 has only one point' "$(object 1 light Bulb 10 10)"
    refused '"Eye" at 4.5,1 is in a wall' "$(object 1 camera Eye 45 10)"
    refused '"Eye" at 1,1 pans, and has no period' "$(object 1 camera Eye 10 10 '' pan=90)"
    refused '"Gem" at 20,1 is in a wall or outside' "$(object 1 loot Gem 200 10)"
    refused '"Ann" at 1,1 has speed "fast", which is not a number' "$(object 1 guard Ann 10 10 '' speed=fast)"
    refused '"Ann" at 1,1 has fov 361, and the most is 360' "$(object 1 guard Ann 10 10 '' fov=361)"
    refused '"Ann" at 1,1 has the route "#9"' "$(object 1 guard Ann 10 10 '' route=#9)"
    local guards
    guards=$(object 1 guard Ann 10 10 && object 2 guard Bob 10 20)
    refused "\"P\" at 2,2 is guard 2's" "$guards$(object 3 waypoint P 20 20 '' guard=2)"
    refused '"P" at 2,2 has the guard "Cy"' "$guards$(object 3 waypoint P 20 20 '' guard=Cy)"
    refused "\"P\" at 2,2 could be one of several guards'" "$guards$(object 3 waypoint P 20 20)"
}
