# Copies a man page's source, with the line @OPTIONS@ replaced by the tool's options.
# The variable `options` names the output of `TOOL --help=table`.

function escaped(text) {
    gsub(/[\\*_]/, "\\\\&", text)
    return text
}

function print_option(line,    field, heading, help) {
    split(line, field, "\t")
    heading = (field[2] == "" ? "" : "*-" field[2] "*, ") "*--" field[1] "*"
    if (field[3] != "")
        heading = heading " _" escaped(field[3]) "_"
    help = toupper(substr(field[6], 1, 1)) substr(field[6], 2)
    if (help !~ /[.?]$/)
        help = help "."
    # scdoc gives these a meaning at the start of a line.
    printf "%s\n\t%s%s\n", heading, help ~ /^[-#.|[]/ ? "\\" : "", escaped(help)
    if (field[4] != "") {
        gsub(/,/, ", ", field[4])
        print "\tValues: " escaped(field[4]) "."
    }
    if (field[5] != "")
        print "\tDefault: " escaped(field[5]) "."
    print ""
}

$0 == "@OPTIONS@" {
    while ((getline line <options) > 0)
        print_option(line)
    filled = 1
    next
}

{ print }

END {
    if (!filled) {
        print FILENAME ": no line @OPTIONS@" >"/dev/stderr"
        exit 1
    }
}
