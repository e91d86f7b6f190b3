#!/usr/bin/env bats
# Tracking logs as they come, and routes in true coordinates.
load helpers
load gaplabel

# walk FORMAT: one walker, lost from 2 s to 8 s. FORMAT takes the time and x.
walk() {
    # shellcheck disable=SC2059
    printf "$1\n" 0 1.5 1 2.5 2 3.5 8 6.5 9 7.5
}

@test "a log may have spaces, other names, frames and no header" {
    while IFS='|' read -r header format flags; do
        { echo "$header" && walk "$format"; } >log.txt
        # shellcheck disable=SC2086
        shows gaps "npc t1 t2 x1" 7,2,8,3.5 room.sk tracks=log.txt $flags
    done <<'ROWS'
t  npc x y| %s  7 \t%s 2.5 |
# t id x y|%.18e 7.000e+00 %s 2.5\n# 5 7 0 0|
Time,Player,X,Y|%s,7,%s,2.5|
Time [s],ID,X (m),Y (m)|%s,7,%s,2.5|
frame,track_id,x,y|%s0,7,%s,2.5|--rate 10
|%s0.0\t7.0\t%s\t2.5|--columns frame,npc,x,y --rate 10
# scene 1, take 2, of 3|%s 7 %s 0 2.5|--columns t,id,x,z,y
|%s;7;%s;2.5|--columns t,npc,x,y
ms,npc,tag,east,north|%s000,1,7,%s,2.5|--columns frame=ms,npc=tag,x=east,y=north --rate 1000
ROWS
}

@test "a log that leaves a doubt says what to type" {
    walk '%s 7 %s 2.5' >log.txt
    refuses 1 "name its columns for gaplabel" room.sk tracks=log.txt
    refuses 1 "as in --rate 25" room.sk tracks=log.txt --columns frame,npc,x,y
    refuses 1 "the row has 4 fields" room.sk tracks=log.txt --columns t,x,y
    csv log.csv timestamp,x,y 1709287200000,1,1
    refuses 1 "--rate 1000" room.sk tracks=log.csv
    refuses 1 'no column "tag"' room.sk tracks=log.csv --columns npc=tag
    csv log.csv t,who,x,y 0,a,1,1 0,b,5,1
    refuses 1 "--columns npc=NAME" room.sk tracks=log.csv
    for date in "01/02/2024 10:00:00" "2024-02-30 10:00:00" "13:00:00 PM" 10:00; do
        csv log.csv t,x,y "$date,1,1"
        refuses 1 "log.csv:2: t is \"$date\": write seconds" room.sk tracks=log.csv
    done
}

@test "dates are seconds since 1970, and nan is a lost position" {
    csv log.csv t,x,y "2024-03-01 10:00:00,1,1" 2024-03-01T10:00:01.25Z,NaN,nan "2024-03-01T12:00:02.5+02:00,2,1"
    shows gaps "t1 t2" 1709287200,1709287202.5 room.sk tracks=log.csv truth=log.csv
    csv log.csv t,x,y 00:01:00,1,1 00:01:03,2,1
    shows gaps "t1 t2" 60,63 room.sk tracks=log.csv --hole 1
}

@test "a date may have a column of its own, no seconds, or a form that the user names" {
    csv log.csv date,time,x,y 2024-02-29,23:59:58,1,1 "2024-03-01,12:00:03 AM,2,1"
    shows gaps "t1 dt" 1709251198,5 room.sk tracks=log.csv --hole 1
    csv log.csv t,x,y "2024-02-29 23:59,1,1" 2024-03-01,2,1
    shows gaps dt 60 room.sk tracks=log.csv --hole 1
    csv log.csv t,x,y "01/02/2024 23:59:59.5,1,1" "02/02/2024 00:00:03.5,2,1"
    refuses 1 "--time-format '%d/%m/%Y %T' or --time-format '%m/%d/%Y %T'" room.sk tracks=log.csv
    shows gaps dt 4 room.sk tracks=log.csv --hole 1 --time-format '%d/%m/%Y %T'
    csv log.csv t,x,y 45:59.5,1,1 46:02.5,2,1
    shows gaps "t1 dt" 2759.5,3 room.sk tracks=log.csv --hole 1 --time-format %M:%S
}

@test "midnight, milliseconds and a log with no places are not passed over" {
    csv log.csv t,x,y 23:59:58,1,1 00:00:03,2,1
    run -0 gaplabel room.sk tracks=log.csv -o out.sk
    assert_output --partial 'if the log passes midnight'
    csv log.csv t,x,y 1709287200000,1,1 1709287203000,2,1
    run -0 gaplabel room.sk tracks=log.csv -o out.sk
    assert_output --partial ' --rate 1000 --columns frame=t'
    shows gaps dt 3 room.sk tracks=log.csv --hole 1 --rate 1000 --columns frame=t
    csv log.csv t,npc,east,north 0,7,1,1 5,7,2,1
    refuses 1 "no columns are named x and y" room.sk tracks=log.csv
}

@test "an id tells NPCs apart unless it numbers the rows, and accents need not be composed" {
    csv log.csv id,t,x,y 1,0,1,1 1,1,2,1 2,30,5,3 2,31,6,3
    shows gaps dt "" room.sk tracks=log.csv
    csv log.csv id,t,x,y 1,0,1,1 2,1,2,1 3,30,5,3 4,31,6,3
    shows gaps dt 29 room.sk tracks=log.csv
    csv log.csv npc,t,x,y $'Zo\xc3\xab,0,1,1' $'Zoe\xcc\x88,5,2,1'
    shows gaps dt 5 room.sk tracks=log.csv --hole 1
}

@test "noise ends the run only without --keep-going, and --own-speed fits each track" {
    { echo npc,t,x,y && walk a,%s,%s,0.5 && printf '%s\n' b,0,0.5,4.5 b,1,8.5,4.5 b,2,7.5,4.5 b,6,6.5,4.5; } >log.csv
    refuses 1 "--own-speed" ring.sk tracks=log.csv
    shows gaps "npc step" a,0.8\ b,0.1 ring.sk tracks=log.csv --own-speed
    printf '%s\n' b,7,5.5,3.5 b,8,4.5,4.5 b,9,3.5, b,10,2.5,4.5 b,10,7.5,4.5 >>log.csv
    run -0 --separate-stderr gaplabel ring.sk tracks=log.csv --keep-going --table gaps
    assert_equal "$(fields npc t1 t2 <<<"$output")" "a,2,8 b,2,6 b,6,8 b,8,10"
    # shellcheck disable=SC2154
    assert_equal "$(grep -o 'log.csv:[0-9]*' <<<"$stderr" | sort -u | xargs)" "log.csv:11 log.csv:13 log.csv:15 log.csv:8"
}

@test "steady takes the shortest path at one speed, and the line is always scored" {
    shows steps "t x y" "0,1,3 4,1,1 10,4,1" ring.sk --from 1,3 --to 4,1 --dt 10 --cell 10 --moves any --style steady
    shows steps "t x y" "0,0.5,0.5 1,1.25,0.5 2,2,0.5" room.sk --from 0.5,0.5 --to 2,0.5 --dt 2 --style steady
    shows steps "t x y" "0,1,1 1,2,1 2,1,1" room.sk --from 1,1 --to 1,1 --via 2,1 --dt 2 --style steady
    shows steps "t x y" "0,1,1 0,1,1" room.sk --from 1,1 --to 1,1 --dt 0 --style steady,smooth
    { echo t,x,y && walk %s,%s,2.5; } >log.csv
    csv true.csv t,x,y 5,5,3.5
    shows scores "style error_mean best_pct" "line,1,100 steady,1,100" room.sk tracks=log.csv truth=true.csv --style steady
    shows scores "style error_mean" line,1 room.sk tracks=log.csv truth=true.csv --style none
    csv empty.csv t1,t2,x1,y1,x2,y2 0,9,4,2,5,3
    shows routes note "it passes through an absence" room.sk tracks=log.csv absences=empty.csv --style steady
}

@test "smooth follows a bend that the line cuts, but not into a wall" {
    awk 'BEGIN { print "t,x,y"; for (t = -8; t <= 8; t++) print t "," 4.5 + t / 2 "," 4.4 - t * t / 16 }' >true.csv
    awk -F, 'NR == 1 || $1 * $1 >= 16' true.csv >log.csv
    read -r line smooth <<<"$(gaplabel room.sk tracks=log.csv truth=true.csv --moves any --own-speed --style smooth --table scores | fields error_mean)"
    assert_near "$line" 0.75 1e-6
    assert_near "$smooth" 0 0.2
    level ledge ......... ......... ......... ......... ...@@@...
    highest=$(gaplabel ledge.sk tracks=log.csv --moves any --own-speed --style smooth --table steps | field y | sort -g | tail -1)
    assert_near "$highest" 3.8 0.2
}

@test "two sightings at one instant are a gap of no time" {
    csv seen.csv t1,x1,y1,t2,x2,y2 0,1.5,1.5,0,1.5,1.5 0,1.5,1.5,0,1.5,1.5
    shows gaps "dt tiles" 0,1 room.sk observations=seen.csv
}
