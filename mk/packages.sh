#!/bin/sh
# Usage: mk/packages.sh [--check] GROUP...
#
# Installs the missing Debian packages of those groups in packages.txt. With --check, or on a
# system without apt, it only lists them and lets the build try: they may be there by other names.
set -eu

check=no
if [ "${1-}" = --check ]; then
    check=yes
    shift
fi
wanted=$(awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
    "$(dirname "$0")/packages.txt" | sort -u | xargs)

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    [ $check = yes ] ||
        echo "This is not Debian, so nothing is installed. You need the equivalents of: $wanted" >&2
    exit 0
fi

# shellcheck disable=SC2086 # one argument for each package
present=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' $wanted 2>/dev/null || true)
missing=
for package in $wanted; do
    echo "$present" | grep -qxF "installed $package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if [ $check = yes ]; then
    echo "Missing packages; 'make demo' installs them, or run: $sudo apt-get install$missing" >&2
    exit 0
fi
if [ -n "$sudo" ] && ! command -v sudo >/dev/null; then
    echo "Missing packages, and there is no sudo. As root, run: apt-get install$missing" >&2
    exit 1
fi
echo "Installing missing packages${sudo:+ with sudo}:$missing" >&2
$sudo apt-get update -qq >&2 || echo "The package lists could not all be updated; going on." >&2
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
