#!/usr/bin/env bats
load ../cli/helpers

# Checks the trace against `windows` by itself, and prints: gaps, true positions, those outside.
count_outside() {
    awk -F, '
        FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; table++; next }
        table == 1 { npc = $1 SUBSEP $at["npc"]; k = ++count[npc]; gaps++
                     id[npc, k] = $at["gap"]; t1[npc, k] = $at["t1"]; t2[npc, k] = $at["t2"] }
        table == 2 { tile = $1 SUBSEP $2 SUBSEP $3 SUBSEP $4; k = ++parts[tile]
                     from[tile, k] = $5; to[tile, k] = $6 }
        table == 3 {
            npc = $1 SUBSEP $at["run"] ":" $at["episode"] ":" $at["team"] ":" $at["agent"]
            t = $at["t"] + 0
            for (k = 1; k <= count[npc]; k++) {
                if (t <= t1[npc, k] || t >= t2[npc, k]) continue
                tile = $1 SUBSEP id[npc, k] SUBSEP int($at["x"] + 1e-9) SUBSEP int($at["y"] + 1e-9)
                inside = 0
                for (w = 1; w <= parts[tile]; w++)
                    if (t >= from[tile, w] - 1e-5 && t <= to[tile, w] + 1e-5) inside = 1
                samples++; outside += !inside
            }
        }
        END { print gaps, samples, outside + 0 }' out/gaps.csv out/windows.csv out/trace.csv
}

# sound RADIUS EYES SIMULATE-FLAG...
sound() {
    map2poly --quiet --radius "$1" "$ROOT"/data/{dockyard,museum,warehouse}.wkt | skeletonize | segmentize |
        hidespots | simulate --trace --events none --duration 120 "${@:3}" |
        gaplabel --quiet --eyes "$2" --max-dt 10 --style none -o out/
    read -r gaps samples outside < <(count_outside)
    echo "# $gaps gaps, $samples true positions, $outside outside" >&3
    [ "$gaps" -ge "${LEAST_GAPS:-50}" ]
    [ "$samples" -gt "$gaps" ]
    assert_equal "$outside" 0
    assert_equal "$(field truth_outside <out/gaps.csv | grep . | sort -u)" 0
    paste <(field volume <out/gaps.csv) <(field volume_before <out/gaps.csv) | awk '
        { after += $1; before += $2 }
        END { printf "# absences remove %.1f%% of the volume\n", 100 - 100 * after / before
              exit !(after < before) }' >&3
}

@test "the guards are never outside the volume, over 1,000 gaps seen by the hider" {
    LEAST_GAPS=1000 sound 0.2 hider --hide restless --hider-fov 360 --episodes 20 --trace-every 0.1
}

@test "nor is the hider, seen through a guard's cone at every tick, hugging the walls" {
    sound 0 guard --hide random --episodes 3
}
