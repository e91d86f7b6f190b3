#!/bin/bash
# Usage: mk/deb.sh WORK OUTPUT
#
# Makes a Debian package in the folder OUTPUT from the files installed under WORK/root.
# VERSION is the package's version. MAINTAINER, if set, names whoever hands it on.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
output=$(realpath "$2")
maintainer=${MAINTAINER:-Local build <nobody@example.org>}
cd "$1"

strip --strip-unneeded root/usr/bin/* root/usr/lib/libskulk.so.1
strip --strip-debug --enable-deterministic-archives root/usr/lib/libskulk.a
gzip -9n root/usr/share/man/man*/*

# Debian requires a changelog of every package.
printf 'skulk (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- %s  %s\n' "$VERSION" \
    "$maintainer" "$(date -uR -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" |
    gzip -9n >root/usr/share/doc/skulk/changelog.gz

# dpkg-shlibdeps works only beside a debian/control.
mkdir debian root/DEBIAN
touch debian/control
echo "libskulk 1 skulk (>= $VERSION)" >root/DEBIAN/shlibs
echo "activate-noawait ldconfig" >root/DEBIAN/triggers
libraries=$(dpkg-shlibdeps -O --warnings=0 root/usr/bin/* | sed 's/^shlibs:Depends=//')

architecture=$(dpkg --print-architecture)
{
    echo "Package: skulk"
    echo "Version: $VERSION"
    echo "Architecture: $architecture"
    echo "Maintainer: $maintainer"
    echo "Installed-Size: $(du -sk --apparent-size root/usr | cut -f 1)"
    echo "Depends: $libraries"
    cat "$here/control"
} >root/DEBIAN/control
(cd root && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group --build root "$output/skulk_${VERSION}_$architecture.deb"
