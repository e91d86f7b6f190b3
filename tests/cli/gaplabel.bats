#!/usr/bin/env bats
load helpers
load gaplabel

@test "every reference gap has the expected labels and routes" {
    needs_shared
    map2poly --quiet --keep all "$SHARED"/gaps/corridors.map "$SHARED"/movingai/{arena,den312d}.map -o all.sk
    local rows=0
    while IFS=, read -r map col1 row1 col2 row2 dt expected; do
        gaplabel all.sk --map "$map" --from "$col1,$row1" --to "$col2,$row2" --dt "$dt" \
            --style simple,nowait --quiet -o out/
        read -r simple nowait <<<"$(fields waits reversals turns <out/routes.csv)"
        waits=$(field wait <out/tiles.csv | awk '{ sum += $1 } END { print sum }')
        assert_equal "$(fields dt_min tiles <out/gaps.csv),$waits,${simple##*,},$nowait" "$expected"
        rows=$((rows + 1))
    done < <(tail -n +2 "$SHARED/gaps/expected.csv")
    assert_equal "$rows" 36
}

@test "figure 4: eight steps for a walk of four" {
    gap=(room.sk --from "2,1" --to "4,3" --dt 8)
    shows gaps "dt dt_min" 8,4 "${gap[@]}"
    # Of the six shortest walks, two turn only once; the indirect one never stands.
    shows routes "moves waits turns" "4,4,1 4,4,1" "${gap[@]}" --count 9
    shows routes "moves waits reversals turns" 8,0,0,2 "${gap[@]}" --style nowait
    shows gaps walks 6 room.sk --from 2,1 --to 4,3 --dt 4
}

@test "figure 5: nine steps for a walk of three go round the lone obstacle" {
    level lone ...... ...... ...... ..@... ...... ......
    gap=(lone.sk --from "1,1" --to "4,1" --dt 9)
    shows gaps "dt dt_min" 9,3 "${gap[@]}"
    shows routes "moves waits turns reversals" 9,0,2,0 "${gap[@]}" --style nowait --count 9
    shows steps "col row" "1,1 1,2 1,3 1,4 2,4 3,4 4,4 4,3 4,2 4,1" "${gap[@]}" --style nowait
    shows routes "moves waits" 9,0 "${gap[@]}" --style interesting
}

@test "times are seconds, rounded down to whole steps" {
    gap=(room.sk --from "0,0" --to "2,0" --speed 2 --dt 1.7)
    shows gaps "t2 dt dt_min step" 1.7,1.5,1,0.5 "${gap[@]}"
    shows tiles "col la lb wait" "0,0,1,0.5 1,0.5,0.5,0.5 2,1,0,0.5" "${gap[@]}"
    shows steps t "0 0.5 1 1.5" "${gap[@]}"
    shows tiles col "1 2 3" room.sk --cell 0.1 --from 0.1,0 --to 0.3,0 --dt 0.2
    shows routes "moves waits" 0,0 room.sk --from 1,1 --to 1,1 --dt 0
}

@test "a route with an odd step to spare waits once, and says so" {
    run -0 gaplabel room.sk --from 0,0 --to 2,0 --dt 5 --style nowait --table routes
    assert_line --partial "room: nowait: one wait"
    assert_line --regexp '^room,0,0,nowait,4,1,2,0,,one wait'
}

@test "an observed heading makes the first move count" {
    shows routes "turns reversals" 1,0 room.sk --from 0,0 --to 3,0 --dt 3 --heading 90
    shows routes "turns reversals" 0,1 room.sk --from 0,0 --to 3,0 --dt 3 --heading 180
}

@test "interests: the least wait by default, the most on request, and pauses there" {
    csv sights.csv x,y 2,0 2,2 8,4
    gap=(room.sk interests=sights.csv --from "0,0" --to "4,0" --dt 9)
    shows routes "moves waits" 8,1 "${gap[@]}" --style interesting
    shows routes "moves waits" 4,5 "${gap[@]}" --style interesting --interest-rule slack
    shows steps col "0 1 2 2 2 2 2 2 3 4" "${gap[@]}" --style waiting
    shows routes note "no interest tile is possible" room.sk --from 3,2 --to 4,2 --dt 3 --style interesting
    csv sights.csv x,y 0,0 3,2
    refuses 1 "sights.csv:3: (3, 2) is in a wall" ring.sk interests=sights.csv --from 0,0 --to 1,0 --dt 1
}

@test "the default interests are corners and the tiles around obstacles" {
    level pillar ..... ..... ..@.. ..... .....
    marks=$(gaplabel pillar.sk --from 0,0 --to 4,4 --dt 8 --table tiles | field interest | tr -d '\n')
    assert_equal "$marks" 100010111001100111010001
}

@test "--via gives its window, and every route goes that way" {
    gap=(room.sk --from "0,0" --to "4,0" --dt 10)
    shows gaps "via_t1 via_t2" 4,6 "${gap[@]}" --via 2,2
    routes=$(gaplabel "${gap[@]}" --via 2,2 --style all --table steps | awk -F, '$5 == 2 && $6 == 2 { print $3 }' | uniq | xargs)
    assert_equal "$routes" "0 1 2 3 4"
    refuses 1 "cannot pass (8, 4)" "${gap[@]}" --via 8,4
}

@test "many NPCs with many gaps, in any order" {
    seen b10,0,0,4,0,1,1,4,0 a,8,4,0,0,9,5,0,0 a,0,0,0,0,2,2,0,0 a,12,5,1,,12,5,1, b10,5,3,4,,5,3,4, \
        b2,0,0,0,,0,0,0, b2,1,0,0,,1,0,0,
    shows gaps "gap npc t1 t2 dt_min" "0,a,2,8,2 1,a,9,12,1 2,b2,0,1,0 3,b10,1,5,2" room.sk observations=seen.csv
    shows gaps npc "a b2" room.sk observations=seen.csv --max-dt 3
    seen Ann,0,0,0,,0,0,0, ann.,1,0,0,,1,0,0,
    run -0 gaplabel room.sk observations=seen.csv --table gaps
    assert_output --partial '"Ann" and "ann." count as two NPCs'
}

@test "a cyclic path closes, and playthroughs merge modulo the period" {
    seen a,0,0,0,0,4,4,0,0 a,12,8,4,180,14,6,4,180
    shows gaps "t1 t2 dt_min" "4,12,8 14,24,10" ring.sk observations=seen.csv --period 24
    seen a,0,0,0,0,4,4,0,0 a,12,8,4,180,14,6,4,180 a,51,3,0,0,54,6,0,0 a,94,0,2,270,96,0,0,270
    shows gaps "t1 t2" "6,12 14,22" ring.sk observations=seen.csv --period 24
    csv seen.csv t1,x1,y1,t2,x2,y2,period 9,0,0,12,3,0,10 11,2,0,13,4,0,
    shows gaps "t1 t2" 3,9 room.sk observations=seen.csv
    seen a,0,0,0,0,4,4,0,0 a,27,4,0,0,28,5,0,0
    refuses 1 "seen.csv:3: it overlaps seen.csv:2 in time and disagrees" ring.sk observations=seen.csv --period 24
}

@test "invalid observations are errors that name the row and the cause" {
    while IFS='|' read -r row cause; do
        seen a,0,0,0,0,2,2,0,0 "$row"
        refuses 1 "seen.csv:3: $cause" ring.sk observations=seen.csv
    done <<'ROWS'
a,9,3,0,0,8,4,0,0|it ends before it starts
a,8,3,0,0,9,4,0,90|both position and heading change
a,8,3,0,0,9,5,0,0|it is too fast: it covers 2 in 1 s
a,8,3.5,2.5,0,9,3.5,2.5,0|(3.5, 2.5) is in a wall
a,8,1,1,0,9,1,1,0|(1, 1) is in a wall
a,8,1e300,1,0,9,1,1,0|(1e+300, 1) is outside the level
a,8,3,0,90,12,3,4,90|the line from (3, 0) to (3, 4) passes through a wall
a,1,0,0,0,3,2,0,0|it overlaps seen.csv:2 in time and disagrees
a,1,1,0,90,2,2,0,90|it overlaps seen.csv:2 in time and disagrees: at 1 s the heading
a,2,3,0,0,3,4,0,0|it overlaps seen.csv:2 in time and disagrees
a,7,8,3,0,8,8,3,0|after seen.csv:2, NPC "a" is unseen from 2 s to 7 s: the gap is 5 s, but the shortest walk takes 9 s
ROWS
    run -0 gaplabel ring.sk observations=seen.csv --keep-going --table gaps
    assert_output --partial "the shortest walk takes 9 s"
}

@test "bad flags and missing input say what to do" {
    refuses 2 "needs all of --from, --to and --dt" room.sk --from 0,0 --dt 3
    refuses 2 '"zigzag" is not simple' room.sk --from 0,0 --to 1,0 --dt 3 --style simple,zigzag
    refuses 2 '--eyes is "cat"' room.sk --eyes cat
    refuses 1 'no table "observations"' room.sk
    refuses 1 'simulate --trace' room.sk --eyes hider
    refuses 1 "--to: (3, 2) is in a wall" ring.sk --from 0,0 --to 3,2 --dt 30
    refuses 1 "raise --cell" room.sk --from 0,0 --to 1,0 --dt 3 --cell 1e-9
    level apart ..@..
    map2poly --quiet --keep all apart.map -o apart.sk
    refuses 1 "no walk leads from (0, 0) to (4, 0)" apart.sk --from 0,0 --to 4,0 --dt 30
}

@test "a volume over the memory limit is refused, and one under it is not" {
    refuses 1 "the limit is 2048 MB" room.sk --from 0,0 --to 1,0 --dt 1000000
    refuses 1 "the limit on a space-time volume" room.sk --from 0,0 --to 1,0 --dt 1e18
    refuses 1 "the limit is 1 MB" room.sk --from 0,0 --to 1,0 --dt 430 --memory 1
    shows gaps "tiles walks" 45, room.sk --from 0,0 --to 1,0 --dt 400 --memory 1
}

@test "expected follows what the NPC was seen to do" {
    seen direct,0,0,0,0,2,2,0,0 direct,2,2,0,0,3,2,0,90 direct,3,2,0,90,5,2,2,90 direct,12,4,2,,12,4,2, \
        idle,0,0,0,0,3,0,0,0 idle,12,4,2,,12,4,2, \
        rover,0,0,0,90,2,0,2,90 rover,2,0,2,0,3,1,2,0 rover,3,1,2,270,5,1,0,270 rover,20,4,2,,20,4,2,
    shows gaps expected "simple waiting interesting" room.sk observations=seen.csv
    gaplabel room.sk observations=seen.csv --style all -o out/
    for pair in 0,0 1,1 2,3; do
        assert_equal "$(grep "^room,${pair%,*},4," out/steps.csv | cut -d, -f4-)" \
            "$(grep "^room,$pair," out/steps.csv | cut -d, -f4-)"
    done
}

@test "obstacles in unknown areas count as free" {
    csv fog.csv x1,y1,x2,y2 4,0,5,99
    shows gaps dt_min 12 ring.sk --from 4,0 --to 4,4 --dt 12
    shows gaps "dt_min tiles" 4,27 ring.sk unknown=fog.csv --from 4,0 --to 4,4 --dt 12
    shows gaps dt_min 12 ring.sk unknown=fog.csv --from 4,0 --to 4,4 --dt 12 --unknown no
    shows gaps dt_min 4 ring.sk unknown=fog.csv --from 4.5,0.5 --to 4.5,4.5 --dt 12 --moves any
}

@test "absences cut holes in a tile's times, and routes obey them" {
    level hall .....
    csv empty.csv t1,t2,x1,y1,x2,y2 3,4,2,0,3,1
    gap=(hall.sk absences=empty.csv --from "0,0" --to "4,0" --dt 8)
    windows=$(gaplabel "${gap[@]}" --table windows | awk -F, 'NR == 1 || $3 == 2' | fields t1 t2)
    assert_equal "$windows" "2,2 5,6"
    shows gaps "volume volume_before" 23,25 "${gap[@]}"
    csv empty.csv t1,t2,x1,y1,x2,y2 0,4,2,0,3,1
    shows steps col "0 1 1 1 1 2 3 4 4" "${gap[@]}"
    csv empty.csv t1,t2,x1,y1,x2,y2 100,104,2,0,3,1
    shows steps col "0 1 1 1 1 2 3 4 4" "${gap[@]}" --period 20
    csv empty.csv t1,t2,x1,y1,x2,y2 0,6,2,0,3,1
    refuses 1 "keeps out of the absences" "${gap[@]}"
    refuses 1 "keeps out of the absences" hall.sk absences=empty.csv --moves any --from 0.5,0.5 --to 4.5,0.5 --dt 6.4
}

@test "tolerances widen the gap in place and in time" {
    gap=(room.sk --from "0.5,0.5" --to "6.5,0.5" --dt 4)
    refuses 1 "the gap is 4 s, but the shortest walk takes 6 s" "${gap[@]}"
    shows gaps "dt dt_min tiles" 4,4,5 "${gap[@]}" --tolerance 1
    shows gaps "t1 t2 dt_min tiles" -1,5,6,7 "${gap[@]}" --time-tolerance 1
    shows gaps dt_min 4 "${gap[@]}" --tolerance 1 --moves any
    seen a,0,1.1,1.2,,0,1.1,1.2, a,9,4.5,0.5,,9,4.5,0.5,
    refuses 1 "is in a wall" ring.sk observations=seen.csv --tolerance 0.05
    shows gaps dt 9 ring.sk observations=seen.csv --tolerance 0.2
}

@test "likelihoods are shares, and the weights favour straight walks" {
    gap=(room.sk --from "0,0" --to "2,2" --dt 4 --each-time)
    shares() {
        gaplabel "${gap[@]}" "$@" --table occupancy | awk -F, '$3 == 2 { printf "%.4f ", $6 }'
    }
    assert_equal "$(shares --turn-weight 1)" "0.1667 0.6667 0.1667 "
    assert_equal "$(shares)" "0.3205 0.3590 0.3205 "
    assert_near "$(gaplabel "${gap[@]}" --table tiles | field likelihood | awk '{ s += $1 } END { print s }')" 1 1e-9
}

@test "a log with holes becomes observations, and the truth scores the styles" {
    csv log.csv npc,t,x,y a,0,0.5,0.5 a,1,1.5,0.5 a,2,2.5,0.5 a,8,4.5,0.5 a,9,4.5,1.5 a,10,, a,11,4.5,3.5
    shows observations "t1 x1 t2 x2 heading2" "0,0.5,2,2.5,0 8,4.5,9,4.5,90 11,4.5,11,4.5," room.sk tracks=log.csv
    shows gaps "t1 t2" "2,8 9,11" room.sk tracks=log.csv
    shows gaps "t1 t2" 9,11 room.sk tracks=log.csv --hole 6
    csv true.csv npc,t,x,y a,3,3.5,0.5 a,5,4.5,0.5 a,6,4.5,0.5 a,7,8.5,0.5
    shows gaps "truth_samples truth_outside" "4,1 ," room.sk tracks=log.csv truth=true.csv
    shows scores "style gaps error_mean best_pct" "line,1,1.6666666666666665,0 simple,1,1,100" room.sk tracks=log.csv truth=true.csv
    gaplabel room.sk tracks=log.csv -o once.sk
    shows gaps "t1 t2" "2,8 9,11" once.sk
    seen a,0,0,0,0,2,2,0,0
    refuses 1 "give one or the other" room.sk tracks=log.csv observations=seen.csv
    csv log.csv t,x,y 0,0.5,0.5 1,4.5,0.5
    refuses 1 "log.csv:3: it is too fast" room.sk tracks=log.csv
}

@test "a log whose line would cut a corner goes round it" {
    csv log.csv t,x,y 0,0.5,2 3,2,0.5
    shows observations "x2 y2" "1,1 2,0.5" ring.sk tracks=log.csv
}

@test "--moves any measures straight lines to the nearest point of each tile" {
    gap=(room.sk --from "0.5,0.5" --to "4.5,3.5" --dt 5)
    refuses 1 "the shortest walk takes 7 s" "${gap[@]}"
    shows gaps "dt dt_min walks" 5,5, "${gap[@]}" --moves any
    gaplabel "${gap[@]}" --moves any --table tiles | grep -q '^room,0,2,1,1.581139,2.12132,1.297541,'
    shows gaps dt_min 9 ring.sk --moves any --from 4,1 --to 4,4 --dt 9
}

@test "a trace gives observations, absences and unknown areas that hold the truth" {
    map2poly "$ROOT/data/warehouse.wkt" | skeletonize | segmentize | hidespots |
        simulate --episodes 2 --duration 60 --hide restless --trace --trace-every 0.1 -o played.sk
    gaplabel played.sk --eyes guard:1 --max-dt 15 --style all -o out/
    for table in observations absences unknown gaps; do
        [ "$(wc -l <out/$table.csv)" -gt 2 ]
    done
    assert_equal "$(field truth_outside <out/gaps.csv | grep . | sort -u)" 0
    assert_equal "$(field style <out/scores.csv | xargs)" "expected interesting line nowait simple waiting"
    # The tables that it wrote are enough to do it again.
    gaplabel out/ --moves any --max-dt 15 --table tiles | cmp - out/tiles.csv
    refuses 1 "has no guard 7" played.sk --eyes guard:7
}

@test "the laps of a scripted patrol merge into one cyclic path" {
    map2poly "$ROOT/data/museum.wkt" |
        simulate - patrols="$ROOT/data/museum-patrols.csv" starts="$ROOT/data/museum-starts.csv" \
            --search scripted --guards 4 --hide still --sight 0 --hider-sight 12 --hider-fov 360 \
            --episodes 1 --duration 35 --trace -o patrol.sk
    shows gaps "t1 t2" "9.54,19.42 20.6,30.48" patrol.sk --eyes hider --of 3
    shows gaps "t1 t2 truth_outside" 9.54,19.42,0 patrol.sk --eyes hider --of 3 --period 11.06
    refuses 1 "in time and disagrees" patrol.sk --eyes hider --of 3 --period 11.5
    refuses 1 "no agent 4" patrol.sk --eyes hider --of 4
}

@test "any number of threads gives the same bytes, and the seed only moves routes" {
    awk 'BEGIN { print "npc,t,x,y"; for (i = 0; i < 200; i++) print i % 7 "," i * 3 "," i % 9 "," i % 5 }' >log.csv
    gaplabel room.sk tracks=log.csv --hole 1 --style all --count 2 --threads 1 >one.sk
    gaplabel room.sk tracks=log.csv --hole 1 --style all --count 2 --threads 3 | cmp - one.sk
    gaplabel one.sk --hole 1 --style all --count 2 --seed 2 -o two.sk
    cmp <(tablecat one.sk --table tiles) <(tablecat two.sk --table tiles)
    run -1 cmp -s <(tablecat one.sk --table steps) <(tablecat two.sk --table steps)
}
