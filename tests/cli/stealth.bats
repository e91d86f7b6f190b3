#!/usr/bin/env bats
# The rules of stealth levels, on tables typed as CSV.
# shellcheck disable=SC2016 # The agents' own shells expand their variables.

load helpers

export PYTHONDONTWRITEBYTECODE=1

# Three rooms in a row. The first two are joined at y 4 to 6 and y 8 to 10, the last two at y 4 to 6.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    echo 'POLYGON((0 0, 9 0, 9 4, 11 4, 11 0, 20 0, 20 4, 22 4, 22 0, 28 0, 28 10, 22 10, 22 6, 20 6,
        20 10, 0 10, 0 0), (9 6, 11 6, 11 8, 9 8, 9 6))' >rooms.wkt
    map2poly rooms.wkt --radius 0.2 | skeletonize | segmentize | hidespots | coverpoints --quiet -o rooms.sk
}

# table NAME ROW...: types a table, which `play` then uses.
table() {
    printf '%s\n' "${@:2}" >"$1.csv"
}

# places GUARD HIDER: each is X,Y,HEADING.
places() {
    table starts team,agent,x,y,heading "guard,0,$1" "hider,0,$2"
}

play() {
    local name tables=()
    for name in starts patrols goals bodies zones zone_points doors stops; do
        [ ! -e $name.csv ] || tables+=("$name=$name.csv")
    done
    timeout 120 simulate "$BATS_FILE_TMPDIR/rooms.sk" "${tables[@]}" --episodes 1 "$@"
}

# measure COLUMN FLAG...: that column of `episodes`, in a line, for one guard that keeps its post.
measure() {
    play --search watchful --guards 1 --hide still --sight 10 --duration 10 --notice 1000 "${@:2}" \
        --table episodes 2>/dev/null | field "$1" | sort -n | xargs
}

# walker X Y...: writes walker.sh, an outside agent that sends agent 0 to those places in turn.
walker() {
    cat >walker.sh <<EOF
set -- $*
while read -r verb rest; do
    echo "\$verb \$rest" >>heard
    case "\$verb \$rest" in
    ready*) echo "ready 1" ;;
    agent*idle*) if [ \$# -gt 0 ]; then echo "go 0 \$1 \$2"; shift 2; fi ;;
    act*) echo done ;;
    esac
done
EOF
}

WALKER=(--hide external --hide-command 'sh walker.sh' --ask-every 5)

# events KIND COLUMN: from played.sk, in a line.
events() {
    tablecat played.sk --table events | grep -e ^map, -e ",$1," | field "$2" | xargs
}

@test "a guard has its own sight, an empty cell is the flag's, and the scale multiplies both" {
    table starts team,agent,x,y,heading guard,0,1,2,0 guard,1,1,2,0 hider,0,7,2,0
    table bodies agent,sight 0,4 1,
    run -0 play --search watchful --hide still --sight 2 --sight-scale 1,1.5,3 --duration 0.1 --trace -o played.sk
    assert_equal "$(tablecat played.sk --table own_cones | field sight | sort -n | xargs)" "2 3 4 6 6 12"
    assert_equal "$(tablecat played.sk --table episodes | field guards | xargs)" "2 2 2"
    assert_equal "$(tablecat played.sk --table episodes | field alert_pct | sort -n | xargs)" "0 100 100"
}

@test "--speed-scale multiplies a guard's own speed, and --delay sets it off earlier" {
    table patrols x,y 1,1 8,1
    table bodies speed 1.5
    play --search scripted --hiders 0 --duration 2 --speed-scale 2 --delay 0.5 --trace-every 1 --table trace >trace.csv
    assert_near "$(field x <trace.csv | sed -n 1p)" 2.5 1e-6
    assert_near "$(field x <trace.csv | sed -n 2p)" 5.5 1e-6
}

@test "a camera on a wall swings as a triangle wave, and no strategy moves it" {
    table starts team,agent,x,y,heading guard,0,0,5,10 hider,0,3,5,0
    table bodies speed,pan,period 0,80,4 2,,
    play --search cheat,propagate --hide still --duration 3.6 --trace-every 0.5 --table trace |
        awk -F, '$5 == "guard" && $6 == 0 { printf "%s %g %g %.0f\n", $4, $7, $8, $9 }' | sort -nu >poses
    assert_equal "$(cut -d ' ' -f 2,3 poses | sort -u)" "0 5"
    assert_equal "$(cut -d ' ' -f 4 poses | xargs)" "10 30 50 30 10 -10 -30 -10"
}

@test "a zone scales the range, the highest id holds, and nothing hides within --close" {
    places 1,2,0 5,2,0
    table zone_points zone,x,y 0,4,1 0,6,1 0,6,3 0,4,3
    table zones visibility 0.39
    assert_equal "$(measure alert_pct)" 0
    table zones visibility 0.41
    assert_equal "$(measure alert_pct)" 100
    table zones visibility 0
    assert_equal "$(measure alert_pct --close 3.9,4)" "0 100"
    assert_equal "$(measure alert_pct --close 9 --sight 3.9)" 0
    printf '%s\n' 1,4.5,1 1,5.5,1 1,5,3 >>zone_points.csv
    table zones visibility 0 2
    assert_equal "$(measure alert_pct --sight 1.9,2)" "0 100"
}

@test "a closed door stops sight, and opens only for one who may pass it" {
    places 5,5,0 12,5,180
    assert_equal "$(measure alert_pct)" 100
    table doors x1,y1,x2,y2 10,4,10,6
    assert_equal "$(measure alert_pct --door-reach 1.9,2)" "0 100"
    table doors x1,y1,x2,y2,key 10,4,10,6,brass
    table stops x,y,key 1,1,brass
    assert_equal "$(measure alert_pct --door-reach 4.9,5)" "0 100"
    table bodies speed 0
    assert_equal "$(measure alert_pct --door-reach 5)" 0
}

@test "a belief and an exposure map are not cleared through a closed door" {
    places 16,5,0 1,1,0
    table doors x1,y1,x2,y2 21,4,21,6
    local flags=(--guards 1 --speed 0 --turn 0.001 --hide still --sight 20 --duration 1 --quiet)
    play "${flags[@]}" --exposure 1 --table exposure >exposure.csv
    assert_equal "$(awk -F, '$5 == 5.5 && $4 > 19 && $4 < 24 { print $6 }' exposure.csv | xargs)" "100 100 0 0 0"
    tablecat "$BATS_FILE_TMPDIR/rooms.sk" --table segments | awk -F, 'NR > 1 && $3 > 21 && $5 > 21 { print $2 }' >beyond
    play "${flags[@]}" --trace --table beliefs >beliefs.csv
    run -0 awk -F, 'NR == FNR { value[$1] = 0; next } $5 in value { value[$5] = $6 }
        END { for (id in value) print value[id] }' beyond beliefs.csv
    assert_equal "$(sort -u <<<"$output")" 1
}

@test "a hider goes round a lock, and through it once it has waited for the key" {
    places 27,1,0 8,5,0
    table doors x1,y1,x2,y2,key 10,4,10,6,brass
    table stops name,x,y,wait,key key,12,5,0.5,brass exit,8,5,0,
    walker 12 5 12 5 12 5 12 5 12 5 12 5 12 5 8 5
    for motion in path compass; do
        play --search watchful --guards 1 --sight 1 "${WALKER[@]}" --rules catch --motion $motion --trace -o played.sk
        assert_equal "$(events reached text)" "key exit"
        assert_equal "$(tablecat played.sk --table trace |
            awk -F, '$5 == "hider" && $7 > 9.5 && $7 < 10.5 { printf "%.0f\n", $8 }' | uniq | xargs)" "8 5"
        tablecat played.sk --table episodes >episodes.csv
        for column in finished:1 caught:0 stops_reached:2 reached_unseen:1; do
            assert_equal "$(field "${column%:*}" <episodes.csv)" "${column#*:}"
        done
    done
    sed -i s/0.5,brass/3,brass/ stops.csv
    assert_equal "$(measure stops_reached "${WALKER[@]}")" 0
}

@test "a guard hears steps by path and loudness, and that is not sight" {
    places 12,1,0 8,1,90
    assert_equal "$(measure alarms --hearing 20)" 0
    local flags=(--search external --search-command 'sh walker.sh' --guards 1 --hide wander --duration 0.2 --motion compass)
    walker
    play "${flags[@]}" --hearing 7 -o played.sk
    assert_equal "$(events heard target)" ""
    play "${flags[@]}" --hearing 11 -o played.sk
    assert_equal "$(events heard target | cut -c 1)" 0
    assert_equal "$(tablecat played.sk --table episodes | field alert_pct)" 0
    assert grep -q '^hears 0 [78]' heard
    table zones loudness 2
    table zone_points x,y 0,0 9,0 9,9
    play "${flags[@]}" --hearing 5.5 -o played.sk
    assert_equal "$(events heard target | cut -c 1)" 0
    play "${flags[@]}" --hearing 50 --hide still -o played.sk
    assert_equal "$(events heard target)" ""
}

@test "--rules catch needs both sight and reach" {
    places 1,2,0 3,2,0
    assert_equal "$(measure caught --rules catch --reach 1.9,2)" "0 1"
    places 1,2,180 3,2,0
    assert_equal "$(measure caught --rules catch --reach 5)" 0
}

# ---- Every strategy ----

strategies() {
    simulate --help=table | awk -F '\t' -v flag="$1" '$1 == flag { print $4 }' | tr , '\n' |
        grep -v ^external | paste -sd ,
}

# The key to both locks is behind one of them, so no hider ever holds it.
furnish() {
    table doors x1,y1,x2,y2,key 10,4,10,6,gold 10,8,10,10, 21,4,21,6,gold
    table stops x,y,key 25,5,gold
    table bodies agent,speed,run_speed,sight,fov,hearing,pan,period 0,0,,7,60,,90,5 1,2,3,6,,3,, 2,1.5,,4,120,,, 3,,,,,,,
    table starts team,agent,x,y,heading guard,0,20,9,200 hider,0,8,5,0 hider,1,13,2,0
    table patrols guard,x,y 1,2,2 1,26,8 2,25,2 2,15,8 3,26,9
    table zones visibility,loudness 0,0 0.3,1
    table zone_points zone,x,y 0,1,7 0,3,7 0,3,9 0,1,9 1,14,0 1,20,0 1,20,3
}

# Prints each breach of the rules in played.sk, and then the number of runs.
breaches() {
    tablecat played.sk --table trace | awk -F, '
        function crosses(door, x1, y1, x2, y2,   y) {
            if ((x1 < at[door]) == (x2 < at[door])) return 0
            y = y1 + (y2 - y1) * (at[door] - x1) / (x2 - x1)
            return y >= low[door] && y <= low[door] + 2
        }
        function near(door, x, y, reach,   dy) {
            dy = y < low[door] ? low[door] - y : y > low[door] + 2 ? y - low[door] - 2 : 0
            return (x - at[door]) ^ 2 + dy ^ 2 <= reach ^ 2
        }
        function judge_sight(   hider, guard, other, door, open, clear, any) {
            for (hider in seen) {
                any = 0
                for (guard = 0; guard < 4; guard++) {
                    clear = 1
                    for (door = 1; door <= 3; door++) {
                        open = 0
                        for (other in x)
                            open += other != "guard0" && (other ~ /guard/ || door == 2) && near(door, x[other], y[other], 1.001)
                        if (!open && crosses(door, x["guard" guard], y["guard" guard], x[hider], y[hider])) clear = 0
                    }
                    any += clear
                }
                if (!any) print run, t, hider, "is seen through a door"
            }
            split("", seen)
        }
        BEGIN { split("10 10 21", at, " "); split("4 8 4", low, " ") }
        NR == 1 { next }
        $4 != t { judge_sight() }
        $2 != run { split("", x); runs++ }
        { run = $2; t = $4; who = $5 $6 }
        $5 == "hider" && who in x {
            if (crosses(1, x[who], y[who], $7, $8) || crosses(3, x[who], y[who], $7, $8))
                print run, t, who, "passes a lock"
            pressing[who] = near(1, $7, $8, 0.5) || near(3, $7, $8, 0.5) ? pressing[who] + 1 : 0
            if (pressing[who] == 200) print run, t, who, "sticks at a lock"
        }
        $5 == "hider" && $10 { seen[who] = 1 }
        { x[who] = $7; y[who] = $8 }
        END { print runs }'
}

ALL=(--hiders 2 --motion 'path,compass' --tick 0.1 --duration 40 --trace --quiet -o played.sk)

@test "every guards' strategy plays with cameras, zones and doors, and keeps the rules" {
    furnish
    local others
    others=$(strategies search | sed 's/,sweep//')
    run -0 play --search "$others" --hide stroll --rules chase,catch "${ALL[@]}"
    assert_equal "$(breaches)" $((4 * $(tr , ' ' <<<"$others" | wc -w)))
    # It would take long to find that these guards cannot search the bush.
    run -0 play --search sweep --hide stroll --rules chase,catch --close 6 --fov 360 "${ALL[@]}"
    assert_equal "$(breaches)" 4
}

@test "every hiders' strategy keeps out of locked rooms, and does not stick at their doors" {
    furnish
    run -0 play --search watchful,random --hide "$(strategies hide | sed 's/,sneak//')" "${ALL[@]}"
    assert_equal "$(breaches)" $((4 * $(strategies hide | tr , ' ' | wc -w) - 4))
    run -0 play --search scripted --hide sneak "${ALL[@]}" --hiders 1 --motion path
    assert_equal "$(breaches)" 1
    assert_equal "$(tablecat played.sk --table episodes | field reached_unseen)" 0
}

@test "the example agents play a stealth level, though they know none of its lines" {
    furnish
    local agents=$ROOT/examples/agents
    run -0 play --search external --search-command "bash $agents/guards.sh" --ask-every 3 \
        --hide external --hide-command "python3 $agents/hider.py" --delay 2 "${ALL[@]}"
    assert_equal "$(breaches)" 2
    run -0 play --search external-propagate --search-command "python3 $agents/choose.py" "${ALL[@]}"
    assert_equal "$(breaches)" 2
}

@test "outside agents are told of bodies, zones, doors, cameras and their own mission" {
    furnish
    walker
    play --search watchful --hiders 2 "${WALKER[@]}" --duration 0.1 >/dev/null
    for line in 'own-body guard 0 0 0 200 7 60 0 90 5' 'zone 1 0.3 1 14 0 20 0 20 3' 'door 2 21 4 21 6 gold' \
        'mission 0 25 5 0 gold' 'stops-done 0 0' 'sees-door 0 0 0' 'setting door-reach 1'; do
        assert grep -qx "$line" heard
    done
    rm heard
    sed -i 's/hider,1,13,2/hider,1,17,8/' starts.csv
    play --search external --search-command 'sh walker.sh' --hiders 2 --duration 0.1 >/dev/null
    for line in 'members 1 2 3' 'camera 0 20 9 -160' 'camera-sees 0 1 17 8 0'; do
        assert grep -qx "$line" heard
    done
    refute grep -q ^mission heard
}

@test "an outside guard can run, and walk again" {
    places 1,1,0 27,9,0
    table bodies speed,run_speed 1,3
    cat >runner.sh <<'EOF'
while read -r verb tick _; do
    case $verb$tick in
    ready) echo "ready 1" ;;
    tick0) printf 'run 0\ngo 0 8 1\n' ;;
    tick50) echo 'walk 0' ;;
    act) echo done ;;
    esac
done
EOF
    play --search external --search-command 'sh runner.sh' --hide still --duration 2.1 --trace-every 1 --table trace >trace.csv
    assert_equal "$(awk -F, '$5 == "guard" { printf "%.2f\n", $7 }' trace.csv | xargs)" "1.00 4.00 5.00"
}

@test "gaplabel --eyes sees the hider just when the engine's guard did" {
    furnish
    sed -i '/^hider,1/d' starts.csv
    printf '%s\n' 2,0,0 2,9,0 2,9,4 >>zone_points.csv
    echo 1.6,1 >>zones.csv
    play --search scripted --hide stroll --hider-speed 0.5 --close 2 --tick 0.1 --duration 150 --trace -o played.sk
    tablecat played.sk --table trace | awk -F, '$5 == "hider" && $10 { print $4 }' | sort >expected
    for guard in 0 1 2 3; do
        gaplabel played.sk --eyes guard:$guard --quiet --table observations >seen.csv
        paste -d ' ' <(field t1 <seen.csv) <(field t2 <seen.csv)
    done | awk '{ for (t = 10 * $1; t <= 10 * $2 + 0.5; t++) print int(t + 0.5) / 10 }' | sort -u >actual
    assert [ "$(wc -l <expected)" -gt 100 ]
    diff expected actual
    run -0 gaplabel played.sk --eyes hider --quiet --table observations
    refute_output --partial :guard:0
    assert_output --partial :guard:1
}

# ---- Bad input ----

# refused TABLE MESSAGE ROW...
refused() {
    table "$1" "${@:3}"
    run -1 play --duration 100 --table episodes
    assert_output --partial "$2"
    rm "$1.csv"
}

@test "a door that spans no passage, or has no key, is an error that names its row" {
    refused doors 'doors.csv:3: doors: door 1 spans no passage: its end at (15, 2)' x1,y1,x2,y2 10,4,10,6 15,2,15,10
    refused doors 'doors.csv:2: doors: door 0 spans no passage: there is no floor' x1,y1,x2,y2 10,1,10,3
    refused doors 'doors.csv:2: doors: door 0 spans no passage: both of its ends' x1,y1,x2,y2 10,4,10,4
    refused doors 'doors.csv:2: doors: door 0 ("vault") needs the key "gold"' name,x1,y1,x2,y2,key vault,21,4,21,6,gold
    table stops x,y,key 1,1,Gold 2,2,iron
    refused doors 'spell it exactly as one of "Gold", "iron"' x1,y1,x2,y2,key 21,4,21,6,gold
}

@test "a zone that is no polygon is an error that names its row" {
    table zones name,visibility bush,0
    refused zone_points 'zones.csv:2: zones: zone 0 ("bush") has 2 points' x,y 1,1 2,2
    refused zone_points 'zones.csv:2: zones: zone 0 ("bush") has all its points in one line' x,y 1,1 2,2 3,3
    refused zone_points 'zone_points.csv:5: zone_points: zone 1 has no row' zone,x,y 0,1,1 0,2,2 0,3,1 1,1,1
    table zone_points x,y 1,1 2,2 3,1
    refused zones 'zones.csv:2: zones: zone 0 has visibility -1' visibility -1
}

@test "a body that cannot be played is an error that names its row" {
    refused bodies 'bodies.csv:3: bodies: guard 1: its speed is 0, so it is a camera, and needs a place' speed 2 0
    refused bodies 'bodies.csv:3: bodies: there is no guard 2 in a team of 2' agent,speed 1,2 2,3
    refused bodies 'bodies.csv:2: bodies: there is no hider 3' team,agent,speed hider,3,2
    refused bodies 'bodies.csv:2: bodies: guard 0: it has a pan, but only a camera swings' speed,pan,period 2,30,4
    refused bodies 'bodies.csv:2: bodies: guard 0: its fov is 400' fov 400
    places 10,2,0 1,1,0
    refused bodies 'bodies.csv:2: bodies: guard 0: the camera is at (10, 2), in a wall' speed 0
}

@test "a door that stops short of its wall, and a zone outside the level, are warned of" {
    table doors x1,y1,x2,y2 21,4,21,6 10,4.15,10,6
    table zones visibility 0
    table zone_points x,y 32,32 64,32 64,64
    run -0 play --duration 1 --table episodes
    assert_output --partial 'doors.csv:3: doors: door 1 stops 0.15 short of the wall at (10, 4.15)'
    assert_output --partial 'zones: zone 0 is outside the level'
    refute_output --partial 'door 0'
}

@test "a goal, a waypoint or a stop outside the level or in a wall is an error that names its row" {
    for name in goals patrols stops; do
        refused $name "$name.csv:2: $name:" x,y 500,500
        assert_output --partial 'Is it in other units?'
        refused $name "$name.csv:2: $name:" x,y 9.05,2
    done
    refused stops 'stops.csv:2: stops: a stop of hider 0 is at (0.1, 2), which is not walkable' x,y 0.1,2
}

@test "a goal or a waypoint in a dropped region is an error, however thin the wall" {
    echo 'MULTIPOLYGON(((0 0, 9 0, 9 9, 0 9, 0 0)), ((9.1 0, 11 0, 11 2, 9.1 2, 9.1 0)))' >two.wkt
    map2poly two.wkt --radius 0.4 --quiet -o two.sk
    table place x,y 9.15,1
    for name in goals patrols; do
        run -1 simulate two.sk $name=place.csv --search random --hide still --episodes 1
        assert_output --partial "place.csv:2: $name:"
    done
}

@test "a goal or a waypoint within the radius of a wall is nudged, with a note" {
    table goals x,y 0.1,2
    table patrols x,y 5,5 8.9,0.1
    run -0 play --search scripted --duration 100 --table episodes
    assert_output --partial 'goals.csv:2: goals: the goal of hider 0 is at (0.1, 2), too near a wall to stand on, and is moved to (0.2, 2)'
    assert_output --partial 'patrols.csv:3: patrols: a waypoint of guard 0 is at (8.9, 0.1), too near'
}

@test "goals and stops for hiders who do not play are warned of" {
    for name in goals stops; do
        table $name hider,x,y 3,1,2
        run -0 play --duration 100 --table episodes
        assert_output --partial "$name has rows for hider 3, who takes no part"
        rm $name.csv
    done
}

@test "the guards that were played are recorded, and unequal teams are warned of" {
    table patrols x,y 1,1 5,5
    run -0 play --search scripted,propagate --duration 100 -o played.sk
    assert_output --partial 'the teams are unequal, from 1 to 3 guards'
    assert_equal "$(tablecat played.sk --table episodes | field guards | sort | xargs)" "1 3"
    play --search scripted --duration 100 --table provenance >provenance.csv
    refute grep -q -e '--guards 3' provenance.csv
    run -0 play --search scripted,propagate --guards 1 --duration 100 -o played.sk
    refute_output --partial unequal
}

@test "a trace that would be too long is refused before anything is played" {
    walker
    run -1 play "${WALKER[@]}" --trace --duration 1e7 -o played.sk
    assert_output --partial 'would pass 20000000 rows'
    refute grep -qs ^tick heard
}
