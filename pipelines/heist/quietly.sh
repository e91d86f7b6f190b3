#!/bin/bash
# Usage: quietly.sh COMMAND...
#
# Runs simulate, less its warnings that there is no route: the report gives those reasons.
set -o pipefail
{ "$@" 2>&1 >&3 | sed '/finds no unseen route/d' >&2; } 3>&1
