#!/bin/bash
# Usage: manual.sh TAGS FOLDER PAGE
#
# Runs a page's commands in FOLDER, in order and in one shell, and stops at the first that fails.
# In Markdown they are the blocks marked ```sh TAG for a TAG among TAGS, where a bare ```sh is
# "quick"; in a man page's source, the blocks under EXAMPLES.
# Blocks that need ../shared are left out where it is absent.
set -euo pipefail

tags=${1:-quick} page=$(realpath "$3")
cd "$2"
shared=$([ -d ../shared ] && echo 1 || echo 0)

script=$(awk -v tags=" $tags " -v shared="$shared" '
    # What a reader of the man page sees: scdoc drops a backslash and keeps what follows it.
    function unescaped(line,    text, at) {
        while ((at = index(line, "\\")) > 0) {
            text = text substr(line, 1, at - 1) substr(line, at + 1, 1)
            line = substr(line, at + 2)
        }
        return text line
    }
    /^# / && !inside { examples = FILENAME ~ /\.scd$/ && $2 == "EXAMPLES" }
    $1 ~ /^```/ {
        if (inside && wanted && (shared || block !~ /\.\.\/shared/))
            printf "%s", block
        inside = !inside
        wanted = examples || ($1 == "```sh" && index(tags, " " (NF == 1 ? "quick" : $2) " "))
        indent = index($0, "`") - 1
        block = ""
        next
    }
    inside { block = block substr(examples ? unescaped($0) : $0, indent + 1) "\n" }
' "$page")

# shellcheck disable=SC2016 # for the inner shell
timeout "${MANUAL_TIMEOUT:-900}" bash -e -o pipefail -c '
    trap '\''echo "failed with status $?: $BASH_COMMAND" >&2'\'' ERR
'"$script" </dev/null
