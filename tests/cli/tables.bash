# Small hand-written datasets, for the tests of containers and stages.

# A 10 by 6 room named "room" and a 4 by 4 one named "cell", each with a skeleton.
two_rooms() {
    local layer
    printf '%s\n' '#skulk 1' '#table vertices' map,layer,x,y
    for layer in walk sight; do
        printf "room,$layer,%s\n" 0,0 10,0 10,6 0,6
        printf "cell,$layer,%s\n" 0,0 4,0 4,4 0,4
    done
    printf '%s\n' '#table skeleton' map,x1,y1,x2,y2 room,3,3,7,3 cell,1,2,3,2 '#end'
}

# stream TABLE HEADER ROW...
stream() {
    printf '%s\n' '#skulk 1' "#table $1" "${@:2}" '#end'
}

# refuses STATUS MESSAGE COMMAND...: it fails so, says that, and prints no data.
refuses() {
    run --separate-stderr "${@:3}"
    assert_failure "$1"
    assert_output ''
    # shellcheck disable=SC2154 # set by run
    [[ $stderr == *"$2"* ]] || fail "expected \"$2\" in: $stderr"
}

# on_terminal COMMAND: runs a shell command with a terminal for its input and output.
on_terminal() {
    python3 -c 'import os, pty, sys
sys.exit(os.waitstatus_to_exitcode(pty.spawn(["bash", "-c", sys.argv[1]])))' "$1" </dev/null | tr -d '\r'
}
