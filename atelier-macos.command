#!/bin/sh
# Double-click this on macOS to open the workshop.
# Any recent Python will do: run.py turns to another if this one has no wheels.
cd "$(dirname "$0")" || exit 1

for python in python3 python3.14 python3.13 python3.12 python3.11; do
    found=$(command -v "$python") || continue
    # Apple's own is too old, and calling it offers to install Xcode.
    [ "$found" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
    if "$found" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$found" run.py open "$@"
    fi
done

echo "Il faut Python 3.11 ou plus récent. Installez Python 3.13 depuis https://www.python.org/downloads/"
echo "puis double-cliquez de nouveau sur ce fichier."
echo
echo "Python 3.11 or later is needed. Install Python 3.13 from https://www.python.org/downloads/"
echo "then double-click this file again."
exit 1
