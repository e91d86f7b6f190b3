#!/usr/bin/env bats
load helpers
load manual

@test "a page stops at its first failing command, even inside a pipe" {
    # shellcheck disable=SC2016 # Markdown's fences
    printf '%s\n' '```sh' 'touch one' '```' '```sh slow' 'touch slow' '```' '```text' 'false' \
        '```' '```sh' 'touch two' 'false | cat' 'touch three' '```' >page.md
    mkdir folder
    run -1 "$ROOT/tests/support/manual.sh" quick folder page.md
    assert_equal "$(cd folder && echo *)" "one two"
}

@test "a man page's examples run as they are shown" {
    # shellcheck disable=SC2016 # scdoc's fences
    printf '%s\n' '# SYNOPSIS' '```' false '```' '# EXAMPLES' '```' "echo 'a\\\\b\\_c'" '```' >x.1.scd
    run -0 "$ROOT/tests/support/manual.sh" quick . x.1.scd
    assert_output 'a\b_c'
}

@test "every block of commands is marked so that some test runs it" {
    grep -nE '^ *```(sh|bash|shell|console|zsh)\b' "$ROOT/README.md" "$ROOT"/docs/*.md >blocks
    run -1 grep -vE '```sh( (slow|checkout|ci))?$' blocks
}

@test "the commands marked as CI's are ones that it runs" {
    awk '/^```/ { inside = $0 == "```sh ci"; next } inside { sub(/ *#.*/, ""); print }' \
        "$ROOT/README.md" "$ROOT"/docs/*.md >commands
    [ -s commands ]
    while read -r command; do
        grep -qF -- "$command" "$ROOT/.ci/run" || fail ".ci/run does not run: $command"
    done <commands
}

@test "the README's commands run" {
    run_pages quick "$ROOT/README.md"
}
