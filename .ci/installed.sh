#!/usr/bin/env bash
# Install the project outside the checkout in three ways, and use each.
set -euo pipefail
ROOT=$PWD OUT=$1
export OFFICECLI_NO_AUTO_RESIDENT=1
.venv/bin/python -m build --wheel --outdir "$OUT/dist" . >/dev/null
rm -rf dist && make --silent binary
python3 -m venv "$OUT/venv"
cd "$OUT"

for source in "$OUT"/dist/*.whl "git+file://$ROOT"; do
  venv/bin/pip install --quiet "$source" 2> >(grep -v -e '^WARNING' -e notice >&2)
  PATH="$OUT/venv/bin:$PATH" sh "$ROOT/examples/demo.sh" demo >demo.log
  grep -q "This report shows" demo.log
  grep -q "215" demo.log
  venv/bin/officecli load_skill word >/dev/null
  venv/bin/python - <<'PYTHON'
import officecli

deck = officecli.create(type="pptx")
deck.add("/", "slide", title="Hello")
assert deck.screenshot(1).startswith(b"\x89PNG")
PYTHON
  venv/bin/pip uninstall --quiet --yes officecli-py 2>/dev/null
  echo "works when installed from ${source##*/}"
done

mkdir node && cd node
npm install --silent --prefix . "$ROOT"/dist/*.tgz
cat >deck.mts <<'TYPESCRIPT'
import { create } from "@officecli-py/sdk";

const deck = await create("deck.pptx");
await deck.add("/", "slide", { title: "Hello" });
await deck.add("/slide[1]", "chart", { chartType: "column", categories: "A,B", series1: "Sales:1,2" });
if ((await deck.screenshot()).toString("latin1", 1, 4) !== "PNG") throw new Error("no picture");
TYPESCRIPT
TYPES=$ROOT/sdk-node/node_modules
"$TYPES/.bin/tsc" --strict --module node16 --target es2022 --typeRoots "$TYPES/@types" --types node deck.mts
env -i HOME="$OUT" PATH=/nonexistent "$(node -p process.execPath)" deck.mjs
echo "works from the npm tarballs, with no Python on PATH"

mkdir ../tools ../tour && cd ../tour
for tool in grep sleep; do ln -s "$(type -P $tool)" ../tools; done
env -i HOME="$PWD" PATH="$OUT/node/node_modules/.bin:$OUT/tools" /bin/sh "$ROOT/.ci/binary_tour.sh" >tour.log
echo "the self-contained program runs every kind of command"
