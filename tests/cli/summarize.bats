#!/usr/bin/env bats
load helpers

# episodes COLUMNS ROW...: a stream of episodes with these columns, and plain values in the others.
episodes() {
    local columns=$1
    shift
    printf '%s\n' "$columns" "$@" | awk -F, '
        NR == 1 {
            count = split("map=a inputs=i alert_pct=0 overlap_pct=0 sightings=0 caught=0 " \
                "finished=0 end_time=250", plain, " ")
            for (i = 1; i <= count; i++) {
                split(plain[i], part, "=")
                if (("," $0 ",") !~ "," part[1] ",") {
                    names = names "," part[1]
                    values = values "," part[2]
                }
            }
            print "#skulk 1\n#table episodes\n" $0 names
            next
        }
        { print $0 values }
        END { print "#end" }'
}

# column NAME: that column of the summary in the file `out`, on one line, with - for an empty cell.
column() {
    field "$1" <out | sed 's/^$/-/' | paste -sd ' '
}

two_strategies() {
    episodes run,episode,search,alert_pct \
        p,0,propagate,10 p,1,propagate,20 p,2,propagate,30 p,3,propagate,40 p,4,propagate,50 \
        d,0,diffuse,9 d,1,diffuse,18 d,2,diffuse,27 d,3,diffuse,36 d,4,diffuse,45
}

two_skeletons() {
    episodes run,episode,inputs,variant,alert_pct r,0,i,,1 r,1,i,,3 \
        's,0,j,prune=2 skeleton=my roads.csv,5' 's,1,j,prune=2 skeleton=my roads.csv,9'
}

@test "a row for each map and varying setting has n, mean, sd and SciPy's interval" {
    two_strategies | summarize >out
    run head -n 1 out
    assert_output --regexp '^map,search,n,alert_pct_mean,alert_pct_sd,alert_pct_lo,alert_pct_hi,overlap_pct_mean,'
    assert_equal "$(column search)" "diffuse propagate"
    assert_equal "$(column n)" "5 5"
    assert_equal "$(column alert_pct_mean)" "27 30"
    assert_near "$(field alert_pct_sd <out | tail -n 1)" 15.811388300841896 1e-12
    assert_near "$(field alert_pct_lo <out | tail -n 1)" 10.367568385224 1e-9
    assert_near "$(field alert_pct_hi <out | tail -n 1)" 49.632431614776 1e-9
}

@test "one episode has a mean and no interval" {
    episodes run,episode,alert_pct r,0,7 | summarize --measures alert_pct >out
    assert_equal "$(tail -n 1 out)" "a,1,7,,,"
}

@test "numbers and percentages sort by size, and a flag's spelling names its column" {
    episodes run,episode,hider_speed,sight q,0,10,5% r,0,2,100% s,0,2,20% |
        summarize --by hider-speed,sight >out
    assert_equal "$(column hider_speed)/$(column sight)" "2 2 10/20% 100% 5%"
}

@test "a column that an older file lacks has its default" {
    episodes run,episode r,0 >old.sk
    episodes run,episode,guards s,0,5 | summarize - old.sk >out
    assert_equal "$(column guards)" "3 5"
}

@test "the same episodes given twice count once, in any container" {
    two_strategies | tee a.sk | summarize >out
    tablecat a.sk -o a.db
    tablecat a.sk -o a/
    summarize a.sk a.db a/ --threads 2 | cmp - out
    summarize --db a.db | cmp - out
    summarize episodes=a/episodes.csv | cmp - out
}

@test "--by pools the settings that it omits, and episodes with one seed and number count once" {
    two_strategies | summarize --by map >out
    assert_equal "$(column n) $(column episodes) $(column alert_pct_mean)" "5 10 28.5"
    episodes run,episode,seed r,{0..2},1 s,{0..2},2 | summarize --by map >out
    assert_equal "$(column n)" 6
}

@test "a setting that changes nothing does not narrow an interval" {
    map2poly "$ROOT/data/dockyard.wkt" | skeletonize | segmentize | hidespots -o level.sk
    for lambdas in 0.1 0.1,0.2,0.3,0.4; do
        simulate level.sk --lambda $lambdas --episodes 10 --duration 4 | tee in.sk | summarize --by search >out
        echo "$(column n) $(column alert_pct_mean) $(column alert_pct_hi)" >>figures
    done
    assert_equal "$(uniq figures | cut -d ' ' -f 1)" 10
    visualize in.sk --chart alert_pct --by search | grep -q 'over 10 episodes'
}

@test "pooling over maps uses the maps' means" {
    episodes map,run,episode,inputs,alert_pct a,r,0,i,9 a,r,1,i,10 a,r,2,i,11 b,s,0,j,30 >in.sk
    summarize in.sk --by search >out
    assert_equal "$(column n) $(column episodes) $(column alert_pct_mean)" "2 4 20"
    assert_near "$(column alert_pct_hi)" 147.062047361747 1e-9
    summarize in.sk --by search --map a >out
    assert_equal "$(column n) $(column alert_pct_mean)" "3 10"
}

@test "different inputs on one map are pooled only under --pool" {
    two_skeletons >in.sk
    summarize in.sk >out
    assert_equal "$(column variant)" "- prune=2 skeleton=my roads.csv"
    run -1 summarize in.sk --by map
    assert_output --regexp 'a: .*different inputs .*prune=2.*add variant to --by.*--pool'
    summarize in.sk --by map --pool >out
    assert_equal "$(column n) $(column alert_pct_mean)" "2 4.5"
}

@test "runs that only a hash tells apart are not pooled unasked" {
    episodes run,episode,inputs r,0,i s,0,j | tee in.sk | summarize >out
    assert_equal "$(column inputs)" "i j"
    run -1 summarize in.sk --by map
    assert_output --partial "add inputs to --by"
    episodes run,episode r,0 s,0 | summarize >out
    assert_equal "$(column run)" "r s"
}

@test "revisions of a strategy are never pooled, and are named apart" {
    episodes map,run,episode,search,search_revision,alert_pct a,p,0,planner,,10 a,q,0,planner,2,30 \
        b,q,0,planner,2,50 a,c,0,cheat,,5 >in.sk
    for flags in '--by search' '--by guards --pool'; do
        # shellcheck disable=SC2086 # several flags
        summarize in.sk $flags >out
        assert_equal "$(column search)/$(column alert_pct_mean)" "cheat planner@1 planner@2/5 10 40"
    done
    visualize in.sk --chart alert_pct --by search | grep -c 'planner@[12]' | grep -qx 2
    summarize in.sk --map a --compare search=planner@1 >out
    assert_equal "$(column alert_pct_diff)" "-5 - 20"
    run -1 summarize in.sk --compare search=planner
    assert_output --partial "cheat, planner@1, planner@2"
    summarize in.sk --by search,search_revision >out
    assert_equal "$(column search)/$(column search_revision)" "cheat planner planner/1 1 2"
}

@test "a strategy with one revision keeps its name, and is compared with others" {
    episodes run,episode,hide,hide_revision,alert_pct p,0,wary,2,10 c,0,still,,15 |
        summarize --compare hide=wary >out 2>messages
    assert_equal "$(column hide)/$(column alert_pct_diff)" "still wary/5 -"
    run -1 grep revision out messages
}

@test "--by and --compare reach into variant" {
    two_skeletons >in.sk
    summarize in.sk --by prune,skeleton >out
    assert_equal "$(column prune)/$(column skeleton)" "1.5 2/default my roads.csv"
    for baseline in prune=1.5 prune=default skeleton=default skeleton= variant=; do
        summarize in.sk --compare $baseline >out
        assert_equal "$(column alert_pct_diff)" "- 5"
    done
}

@test "the stage defaults that --by shows are the tools' own" {
    episodes run,episode r,0 >in.sk
    for flag in map2poly:{scale,radius,keep} skeletonize:{prune,tolerance,corners} \
        segmentize:length hidespots:{kind,offset,side} coverpoints:{method,cell}; do
        summarize in.sk --by "${flag#*:}" >out
        assert_equal "$(column "${flag#*:}")" \
            "$("${flag%:*}" --help=table | awk -F'\t' -v name="${flag#*:}" '$1 == name { print $5 }')"
    done
}

@test "episodes that ran out of time are censored" {
    # The curve is 4/5 after 10 s, 8/15 after 30 s and 4/15 after 40 s.
    episodes run,episode,finished,end_time,first_sight \
        r,0,1,10,10 r,1,0,20, r,2,1,30,30 r,3,1,40,40 r,4,0,50, | summarize >out
    assert_equal "$(column finished_mean) $(column end_time_mean) $(column end_time_median)" "0.6 30 40"
    assert_equal "$(column first_sight_n) $(column first_sight_median)" "3 40"
    episodes run,episode,finished,end_time r,0,1,10 r,1,0,50 r,2,0,50 | summarize >out
    assert_equal "$(column end_time_median)" "-"
}

@test "each map weighs the same in a pooled median" {
    episodes map,run,episode,finished,end_time a,r,{0..8},1,1 b,r,0,1,5 c,r,0,1,9 |
        summarize --by search >out
    assert_equal "$(column end_time_median)" 5
}

@test "--quantiles interpolates" {
    two_strategies | summarize --quantiles 0.025,0.5,1 >out
    assert_equal "$(column alert_pct_q2.5)/$(column alert_pct_q50)/$(column alert_pct_q100)" \
        "9.9 11/27 30/45 50"
}

@test "--compare gives the paired difference, SciPy's interval and an exact p-value" {
    two_strategies | summarize --compare search=propagate >out
    assert_equal "$(column pairs)/$(column alert_pct_diff)/$(column alert_pct_p)" "5 -/-3 -/0.0625 -"
    assert_near "$(field alert_pct_diff_lo <out | head -n 1)" -4.9632431614776 1e-9
    assert_near "$(field alert_pct_diff_hi <out | head -n 1)" -1.0367568385224 1e-9
}

@test "p-values are corrected for the number of comparisons" {
    two_strategies >in.sk
    episodes run,episode,search,alert_pct c,{0..4},cheat,60 |
        summarize - in.sk --compare search=propagate >out
    assert_equal "$(column alert_pct_p_raw)/$(column alert_pct_p)" "0.0625 0.0625 -/0.125 0.125 -"
}

@test "pairs match on map, seed, episode and the other settings, and the rest are reported" {
    episodes run,episode,search,seed,guards,alert_pct \
        a,0,propagate,1,3,10 a,1,propagate,1,3,20 a,2,propagate,1,3,99 b,0,propagate,1,4,50 \
        c,0,cheat,1,3,11 c,1,cheat,1,3,23 c,7,cheat,1,3,99 d,0,cheat,2,3,99 >in.sk
    summarize in.sk --by map --compare search=propagate >out 2>messages
    assert_equal "$(column pairs)/$(column unpaired)/$(column alert_pct_diff)" "2 -/3 1/2 -"
    grep -q "4 episodes have no partner" messages
}

@test "a comparison over maps has one difference for each map" {
    episodes map,run,episode,search,alert_pct a,p,{0..2},propagate,0 b,p,0,propagate,0 \
        a,c,{0..2},cheat,2 b,c,0,cheat,4 | summarize --by search --compare search=propagate >out
    assert_equal "$(column pairs)/$(column alert_pct_diff)/$(column alert_pct_p)" "4 -/3 -/0.5 -"
}

@test "settings that share an episode's random numbers count as one pair" {
    episodes run,episode,search,guards,alert_pct a,{0..1},propagate,3,0 b,{0..1},propagate,4,0 \
        c,{0..1},cheat,3,1 d,{0..1},cheat,4,3 | summarize --by map --compare search=propagate >out
    assert_equal "$(column alert_pct_diff)/$(column alert_pct_p)" "2 -/0.5 -"
}

@test "a setting that changes together with the compared one is named" {
    episodes run,episode,label,guards,alert_pct a,0,before,3,10 b,0,after,5,14 |
        summarize --compare label=before >out 2>messages
    assert_equal "$(column label)/$(column alert_pct_diff)" "before after/- 4"
    grep -q "guards changes together with label" messages
}

@test "unequal teams get a warning, in tables and charts, unless they were asked for" {
    episodes run,episode,search,guards a,0,scripted,1 b,0,propagate,3 >in.sk
    for command in summarize 'summarize --by search' 'summarize --compare search=propagate' \
        'visualize --chart caught --by search'; do
        $command in.sk >out 2>messages
        grep -q 'teams are unequal: on a, 3 for propagate and 1 for scripted' messages
        assert_equal "$(grep -c 'changes together' messages)" 1
    done
    episodes run,episode,search,guards a,0,cheat,1 b,0,cheat,3 c,0,propagate,1 d,0,propagate,3 >in.sk
    for flags in '' --by=search --by=guards --compare=guards=1; do
        summarize in.sk $flags >out 2>messages
        run -1 grep unequal messages
    done
}

@test "rows that were played on different versions of a level get a warning" {
    episodes run,episode,search,inputs a,0,cheat,old b,0,propagate,new >in.sk
    for flags in '' --by=search --compare=search=cheat; do
        summarize in.sk $flags >out 2>messages
        grep -q 'a: .*the level or a table was changed' messages
    done
    summarize in.sk --by search,inputs >out 2>messages
    [ ! -s messages ]
}

@test "a comparison that could never be significant says how much it would take" {
    rows() {
        for search in a b c d e; do printf '%s\n' "${@/%/,$search,$search}"; done
    }
    # shellcheck disable=SC2046 # a word for each row
    episodes map,episode,run,search $(rows m{1..8},{0..7}) >in.sk
    run -0 summarize in.sk --by search --compare search=a --map m1,m2,m3,m4,m5,m6,m7
    assert_output --regexp '7 maps and 4 comparisons, .* under 0.0625: it takes 8 maps'
    run -0 summarize in.sk --by search --compare search=a
    refute_output --partial 'it takes'
    run -0 summarize in.sk --compare search=a
    assert_output --regexp '8 episodes and 32 comparisons, .* under 0.25: it takes 11 episodes'
}

@test "censored times are compared by restricted means, and no pair is dropped" {
    # By the one pair that has both times, cheat would be the slower.
    episodes run,episode,search,first_sight,end_time p,0,propagate,5,100 p,{1..3},propagate,,100 \
        c,{0..3},cheat,10,100 >in.sk
    summarize in.sk --compare search=propagate --measures first_sight >out
    assert_equal "$(column first_sight_diff)/$(column first_sight_horizon)" "-66.25 -/100 -"
    assert_equal "$(column first_sight_rmean)/$(column first_sight_rmean_base)" "10 -/76.25 -"
    summarize in.sk --compare search=propagate --measures first_sight --format text >out
    assert_equal "$(grep -ow n out | wc -l)" "$(grep -c '^map' out)"
}

@test "a longer duration is not taken for a slower search" {
    episodes run,episode,duration,finished,end_time a,0,10,1,4 a,1,10,0,10 b,0,50,1,4 b,1,50,1,30 |
        summarize --compare duration=10 >out
    assert_equal "$(column end_time_diff)/$(column end_time_horizon)" "- 0/- 10"
}

@test "a difference that rests on only some of the pairs says how many" {
    episodes run,episode,search,reached_unseen p,{0..2},propagate,1 c,0,cheat,0 c,{1,2},cheat, |
        summarize --compare search=propagate >out
    assert_equal "$(column pairs)/$(column reached_unseen_pairs)" "3 -/1 -"
}

@test "--ratios and --intervals add intervals, but none that the data do not bound" {
    two_strategies | summarize --compare search=propagate --ratios --intervals --quantiles 0.5 >out
    assert_equal "$(column alert_pct_ratio)/$(column alert_pct_q50_lo)" "0.9 -/- -"
    assert_near "$(field alert_pct_ratio_lo <out | head -n 1)" 0.9 1e-9
    # shellcheck disable=SC2046 # a word for each row
    episodes run,episode,first_sight $(seq 20 | sed 's/.*/r,&,&/') | summarize --intervals >out
    assert_equal "$(column first_sight_median_lo) $(column first_sight_median_hi)" "5 15"
    run -2 summarize --ratios
}

@test "two maps can be compared" {
    episodes map,run,episode,inputs,alert_pct old,r,{0..1},i,10 new,s,{0..1},j,14 |
        summarize --compare map=old >out
    assert_equal "$(column alert_pct_diff)" "4 -"
}

@test "a comparison that cannot be made says why" {
    two_strategies >in.sk
    run -1 summarize in.sk --compare search=cheat
    assert_output --partial "one of diffuse, propagate"
    run -1 summarize in.sk --compare guards=3
    assert_output --partial "every episode has guards=3"
    episodes run,episode,search,seed a,0,propagate,1 b,0,cheat,2 >in.sk
    run -1 summarize in.sk --compare search=propagate
    assert_output --partial "same --seed"
}

@test "a column of the user's own can be a setting or a measure" {
    episodes run,episode,player,score r,0,ann,1 r,1,bo,5 r,2,ann,3 >in.sk
    summarize in.sk --by player --measures score >out
    assert_equal "$(column player)/$(column score_mean)" "ann bo/2 5"
    run -1 summarize in.sk --measures player
    assert_output --partial 'player is "ann", not a number'
}

@test "a compared column may change from episode to episode within a run" {
    episodes run,episode,style,alert_pct a,{0..2},x,1 b,0,y,2 b,1,z,3 b,2,y,4 c,{0,2},z,3 c,1,y,3 |
        summarize --by map --compare style=x >out
    assert_equal "$(column pairs)/$(column unpaired)/$(column alert_pct_diff)" "- 3 3/0 0 0/- 2 2"
}

@test "an outside agent is compared with a built-in strategy, and its command is no confounder" {
    episodes run,episode,search,search_command,alert_pct a,0,propagate,,1 b,0,external,one.py,2 \
        c,0,external,two.py,4 | summarize --compare search=propagate >out 2>messages
    assert_equal "$(column alert_pct_diff)" "1 3 -"
    run -1 grep 'changes together' messages
}

@test "names stay text in every format" {
    episodes run,episode,label 'r,0,=1+1 \x_ |<b>& 5%' s,0,plain >in.sk
    set -- in.sk --by label --measures caught
    assert_equal "$(summarize "$@" | sed -n 2p)" "'=1+1 \\x_ |<b>& 5%,1,0,,,"
    assert_equal "$(summarize "$@" --format json | jq -c '.[0] | [.label, .n, .caught_sd]')" \
        '["=1+1 \\x_ |<b>& 5%",1,null]'
    assert_equal "$(summarize "$@" --format markdown | sed -n 3p)" \
        '| =1+1 \\x\_ \|\<b\>\& 5% | 1 | 0.000 |  |  |  |'
    # shellcheck disable=SC1003 # LaTeX's end of a row
    assert_equal "$(summarize "$@" --format latex | grep '^=')" \
        '=1+1 \textbackslash{}x\_ \textbar{}\textless{}b\textgreater{}\& 5\% & 1 & 0.000 \\'
}

@test "the format follows -o, which never names a dataset" {
    two_strategies | tablecat -o study.db
    summarize study.db -o table.tex
    grep -qF '\begin{tabular}{@{}llrr' table.tex
    run -2 summarize study.db -o study.db
    assert_output --partial "a summary is no dataset"
}

@test "a terminal gets an aligned table" {
    two_strategies >in.sk
    run script -qec 'summarize in.sk --measures alert_pct,caught' /dev/null
    assert_equal "${output//$'\r'/}" "                     alert_pct
map  search     n     mean     sd     lo     hi
a    diffuse    5    27.00  14.23   9.33  44.67
a    propagate  5    30.00  15.81  10.37  49.63

The same throughout: caught 0."
}

@test "bad flags and missing episodes are explained" {
    two_strategies >in.sk
    run -2 summarize in.sk --by serch
    assert_output --regexp 'no setting "serch".*map, search'
    run -2 summarize in.sk --measures alert
    assert_output --partial "alert_pct, overlap_pct"
    run -2 summarize in.sk --compare search
    assert_output --partial "SETTING=VALUE"
    for quantiles in 50 -0.1 '0.5,' half 0.5,0.5; do
        run -2 summarize in.sk --quantiles "$quantiles"
    done
    map2poly "$ROOT/data/dockyard.wkt" -o level.sk
    run -1 summarize level.sk
    assert_output --partial 'no table "episodes": run simulate first'
}

@test "a later setting or measure can be named, though no episode has it" {
    episodes run,episode,alert_pct r,0,10 r,1,30 | summarize --by margin --measures alert_pct,closest >out
    assert_equal "$(column margin) $(column alert_pct_mean) $(column closest_mean)" "0 20 -"
}
