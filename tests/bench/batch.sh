#!/bin/bash
# The Python package's Batch beside MPE's simple_tag, which comes from PyPI.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
SKULK_BUILD=$(dirname "$(dirname "$(command -v simulate)")")
"$root/mk/venv.sh" "$root/tests/slow/requirements/python.txt" "$SKULK_BUILD/venv/python"
export SKULK_BUILD PYTHONPATH=$root/lib/python
"$SKULK_BUILD/venv/python/bin/python" \
    "$root/tests/bench/batch.py" "$root/data/museum.wkt"
