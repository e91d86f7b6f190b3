# Reads the output of `TOOL --help=table`, then fills it into the completion's template.
BEGIN { FS = "\t" }

NR == FNR {
    flags = flags " --" $1
    if ($4 != "") {
        gsub(/,/, " ", $4)
        choices = choices " [--" $1 "]='" $4 "'"
    }
    next
}

{
    sub(/@FLAGS@/, substr(flags, 2))
    sub(/choices=\(\)/, "choices=(" substr(choices, 2) ")")
    gsub(/TOOL/, tool)
    print
}
