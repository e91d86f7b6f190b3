#!/bin/bash
# Usage: mk/venv.sh REQUIREMENTS FOLDER
#
# Makes FOLDER a Python environment with the packages of a pip requirements file, unless it is one
# already. It stands on Debian's Python (python3-venv) where there is one.
set -euo pipefail

requirements=$1 folder=$2
mkdir -p "$(dirname "$folder")"
# Suites that run at the same time may want the same environment.
exec 9>"$folder.lock"
flock 9

# The copy is made last, so an installation that was cut short is made again.
if ! cmp -s "$requirements" "$folder/requirements.txt"; then
    PATH=/usr/bin:$PATH python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --no-compile --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$folder/requirements.txt"
fi
