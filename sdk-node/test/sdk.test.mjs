import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { create, OfficeError, open } from "@officecli-py/sdk";

const require = createRequire(import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "sdk-"));
const paragraph = { command: "add", parent: "/body", type: "paragraph", props: { text: "x" } };
const child = () => require("../dist/connection.js").connectionTo(process.env.OFFICECLI_BIN).child;
Object.assign(process.env, { HOME: folder, XDG_CACHE_HOME: folder, LOCALAPPDATA: folder });
after(() => rmSync(folder, { recursive: true, force: true }));

test("builds and screenshots a deck", async () => {
  const deck = await create(join(folder, "a.pptx"), ["--force"]);
  const slide = await deck.add("/", "slide", { title: "C:\\new" });
  assert.equal((await deck.get(`${slide}/shape[1]`)).text, "C:\\new");
  assert.equal((await deck.screenshot({ page: 1, screenshotWidth: 320 })).readUInt32BE(16), 320);
  assert.deepEqual(await deck.validate(), []);
  await deck[Symbol.asyncDispose]();
  await assert.rejects(deck.get(), { code: "closed" });
});

test("send and batch give envelopes, and methods throw", async () => {
  const document = await create(join(folder, "a.docx"));
  assert.equal((await document.send({ op: "get", path: "/body/p[1]" })).error.code, "not_found");
  const mixed = await document.batch([paragraph, { op: "get", path: "/no" }], { bestEffort: true });
  assert.equal(mixed.data.summary.succeeded, 1);
  await assert.rejects(document.set("/body/p[1]", { bold: true, bolt: true }), OfficeError);
  assert.equal(require("@officecli-py/sdk").OfficeError, OfficeError);
  assert.equal((await (await open(document.path)).query("paragraph")).length, 1);
});

test("a call that times out or is aborted changes nothing", async () => {
  const document = await create(join(folder, "b.docx"));
  const many = Array(20_000).fill(paragraph);
  await assert.rejects(document.batch(many, { timeout: 1 }), { code: "timeout" });
  await assert.rejects(document.batch(many, { signal: AbortSignal.timeout(1) }), {
    name: "TimeoutError",
  });
  assert.deepEqual(await document.query("paragraph"), []);
});

test("a child that dies rejects its calls, and the next call starts another", async () => {
  const document = await create(join(folder, "c.docx"));
  const pending = document.batch(Array(20_000).fill(paragraph));
  child().kill("SIGKILL");
  await assert.rejects(pending, { code: "server_died" });
  assert.equal((await document.get()).path, "/");
});

test("a missing program is explained", async () => {
  await assert.rejects(open("a.docx", { binary: join(folder, "absent") }), /OFFICECLI_BIN/);
});

test("the child ends with a parent that is killed", async () => {
  const script = `require("./dist").run(["version"]).then(() => {
    const { pid } = require("./dist/connection.js").connectionTo(process.env.OFFICECLI_BIN).child;
    require("fs").writeSync(1, String(pid));
    process.kill(process.pid, "SIGKILL");
  })`;
  let pid;
  try {
    execFileSync(process.execPath, ["-e", script], { cwd: new URL("..", import.meta.url) });
  } catch (killed) {
    pid = Number(killed.stdout);
  }
  const isRunning = () => {
    try {
      process.kill(pid, 0);
      return (
        process.platform !== "linux" ||
        !/\) Z /.test(require("node:fs").readFileSync(`/proc/${pid}/stat`, "utf8"))
      );
    } catch {
      return false;
    }
  };
  assert.ok(pid > 0);
  for (let tries = 0; tries < 200 && isRunning(); tries++) await pause(50);
  assert.ok(!isRunning());
});
