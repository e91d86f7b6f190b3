#!/bin/bash
# Summarizes a million episodes, alone and with traces, and fails if the traces cost memory.
set -euo pipefail

# dataset ROWS: 1,000 runs of 1,000 episodes, with ROWS rows of trace for each episode.
dataset() {
    awk -v rows="$1" 'BEGIN {
        print "#skulk 1\n#table episodes"
        print "map,run,episode,guards,alert_pct,overlap_pct,sightings,first_sight,caught,finished,end_time"
        for (run = 0; run < 1000; run++)
            for (episode = 0; episode < 1000; episode++)
                printf "a,r%03d,%d,%d,%.2f,%.2f,9,0,0,0,250\n", run, episode, run + 1, 100 * rand(), 9 * rand()
        print "#table trace\nmap,run,episode,t,team,agent,x,y,heading,seen"
        for (run = 0; rows && run < 1000; run++)
            for (episode = 0; episode < 1000; episode++)
                for (t = 0; t < rows; t++)
                    printf "a,r%03d,%d,%d,guard,0,1.5,2.5,90,0\n", run, episode, t
        print "#end"
    }'
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
printf '%14s %12s %10s\n' "rows of trace" "CPU seconds" "peak MB"
for rows in 0 1 10; do
    dataset $rows | command time -f '%U %S %M' -o "$scratch/$rows" summarize >"$scratch/summary"
    [ "$(wc -l <"$scratch/summary")" = 1001 ]
    awk -v rows=$rows '{ printf "%14d %12.1f %10.0f\n", rows * 1e6, $1 + $2, $3 / 1024 }' "$scratch/$rows"
done
awk 'NR == 1 { alone = $3 } END { exit $3 > 1.1 * alone }' "$scratch/0" "$scratch/10"
