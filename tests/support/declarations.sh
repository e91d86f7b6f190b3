#!/bin/bash
# Usage: tests/support/declarations.sh HEADER
#
# Prints the types and functions of a skulk.h, one a line, without comments or layout. A release adds
# what this prints to tests/fixtures/abi.
set -euo pipefail
grep -v '^#include' "$1" | cc -E -P -x c - | tr -s '[:space:]' ' ' |
    awk 'BEGIN { RS = ";" }
        { whole = whole $0 ";"; depth += gsub(/\{/, "") - gsub(/\}/, "") }
        depth == 0 && /[a-z]/ { sub(/^ /, "", whole); gsub(/\( /, "(", whole); print whole; whole = "" }'
