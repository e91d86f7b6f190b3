#!/usr/bin/env bats
load ../cli/helpers

# Hide and seek, in which many episodes end before anyone is seen or all are caught.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    map2poly "$ROOT"/data/{dockyard,museum}.wkt | skeletonize | segmentize | hidespots |
        simulate --search propagate,random,cheat --rules eliminate --hiders 2 --sight 3 --guards 1,2 \
            --duration 12 --episodes 14 --events none -o study.sk
    tablecat study.sk --table episodes >episodes.csv
}

check() {
    use_python statistics
    python3 "$ROOT/tests/support/check_statistics.py" "$@"
}

# fits_an_article FLAG...: LaTeX takes the summary, and nothing sticks out of the text.
fits_an_article() {
    summarize "$@" -o table.tex
    printf '%s\n' '\documentclass{article}\begin{document}\input{table}\end{document}' >paper.tex
    run -0 pdflatex -interaction=nonstopmode -halt-on-error paper.tex
    refute_output --partial Overfull
    pdftotext -layout paper.pdf
}

@test "summaries of real episodes agree with SciPy and lifelines" {
    run -0 check "$BATS_FILE_TMPDIR/episodes.csv"
    assert_output --regexp '[0-9]{3} figures agree'
}

@test "so do those of episodes that were cut short at all times" {
    run -0 check
    assert_output --regexp '[0-9]{3} figures agree'
}

@test "a comparison in LaTeX is one table that fits an article, with headings in words" {
    fits_an_article "$BATS_FILE_TMPDIR/study.sk" --by map --compare search=propagate --measures caught
    assert_equal "$(grep -c 'begin{tabular}' table.tex)" 1
    grep -q 'hiders caught' paper.txt
    run -1 grep -F '\_' table.tex
}

@test "LaTeX fits with every column, many rows, and long names full of its own symbols" {
    fits_an_article "$BATS_FILE_TMPDIR/study.sk" --compare search=propagate --ratios --intervals \
        --quantiles 0.1,0.9
    {
        echo map,run,episode,label,alert_pct
        for row in {1..120}; do echo "WMWMWM_café_$row,r,0,x,$row"; done
        printf 'a,s,0,[*\\%s,-1e6\n' "$(printf '#$%%&_{}~^<>|W%.0s' {1..6})"
    } >odd.csv
    fits_an_article episodes=odd.csv
    assert_equal "$(grep -c WMWMWM paper.txt)" 120
}
