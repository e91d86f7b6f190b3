# shellcheck shell=bash
# What the suites of gaplabel share.

# level NAME ROW...: a grid level, as NAME.sk.
level() {
    local name=$1
    shift
    printf '%s\n' "type octile" "height $#" "width ${#1}" map "$@" >"$name.map"
    map2poly --quiet "$name.map" -o "$name.sk"
}

setup() {
    common_setup
    level room ......... ......... ......... ......... .........
    level ring ......... .@@@@@@@. .@@@@@@@. .@@@@@@@. .........
}

# csv FILE ROW...
csv() {
    printf '%s\n' "${@:2}" >"$1"
}

seen() {
    csv seen.csv npc,t1,x1,y1,heading1,t2,x2,y2,heading2 "$@"
}

# fields NAME...: those columns of the CSV on standard input, with spaces between rows.
fields() {
    awk -F, -v names="$*" '
        NR == 1 { n = split(names, name, " "); for (i = 1; i <= NF; i++) at[$i] = i; next }
        { for (i = 1; i <= n; i++) printf "%s%s", (i > 1 ? "," : NR > 2 ? " " : ""), $at[name[i]] }'
}

# shows TABLE COLUMNS EXPECTED ARGUMENT...
shows() {
    local rows
    rows=$(gaplabel --quiet --table "$1" "${@:4}" | fields "$2")
    assert_equal "$rows" "$3"
}

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
    run "-$1" --separate-stderr gaplabel "${@:3}"
    assert_output ""
    # shellcheck disable=SC2154
    [[ $stderr == *"$2"* ]] || fail "the error was: $stderr"
}
