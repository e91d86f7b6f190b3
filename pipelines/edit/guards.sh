#!/bin/bash
# Usage: guards.sh BEFORE.sk AFTER.sk
#
# Prints the flag for guards who can show this edit. The default ones ignore patrols.
set -euo pipefail

# A level's patrols without its name, or nothing.
patrols() {
    tablecat "$1" --table patrols 2>/dev/null | cut -d , -f 2- || true
}

before=$(patrols "$1") after=$(patrols "$2")
if [ "$before" = "$after" ]; then
    echo
elif [ -n "$before" ] && [ -n "$after" ]; then
    echo --search scripted
else
    echo "Only one version of the level has patrols, so no guards can walk them in both." >&2
    echo
fi
