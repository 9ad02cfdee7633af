#!/usr/bin/env bash
# Install the project outside the checkout in two ways, and run the demo with each.
set -euo pipefail
ROOT=$PWD OUT=$1
.venv/bin/python -m build --wheel --outdir "$OUT/dist" . >/dev/null
python3 -m venv "$OUT/venv"
cd "$OUT"
for source in "$OUT"/dist/*.whl "git+file://$ROOT"; do
  venv/bin/pip install --quiet "$source" 2> >(grep -v -e '^WARNING' -e notice >&2)
  PATH="$OUT/venv/bin:$PATH" OFFICECLI_NO_AUTO_RESIDENT=1 sh "$ROOT/examples/demo.sh" demo >demo.log
  grep -q "This report shows" demo.log && grep -q "Quarterly review" demo.log
  venv/bin/pip uninstall --quiet --yes officecli-py 2>/dev/null
  echo "works when installed from ${source##*/}"
done
