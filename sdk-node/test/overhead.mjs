// What a call costs beyond its work: the whole round trip of calls that have almost none.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create, run } from "@officecli-py/sdk";

const [CALLS, TARGET_MS] = [2000, 2];
const folder = mkdtempSync(join(tmpdir(), "overhead-"));
const book = await create(join(folder, "a.xlsx"));
const calls = {
  "with no file": () => run(["version"]),
  "on an open file": () => book.send({ command: "open" }),
};

for (const [name, call] of Object.entries(calls)) {
  const times = [];
  for (let n = 0; n < CALLS; n++) {
    const start = performance.now();
    await call();
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const [median, slow] = [times[CALLS / 2], times[CALLS * 0.95]];
  console.log(`${name}: median ${median.toFixed(2)} ms, 95th percentile ${slow.toFixed(2)} ms`);
  if (median > TARGET_MS) process.exitCode = 1;
}
rmSync(folder, { recursive: true });
