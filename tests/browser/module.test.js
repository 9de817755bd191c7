// The ES module, as `npm pack` makes it: in Node, and in a browser that has no shared memory.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ASTRAGAL } from "./harness.js";
import { SITE } from "./host.js";
import { atTheBoard } from "./suite.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const project = mkdtempSync(join(tmpdir(), "astragal-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" }).trim();
writeFileSync(join(project, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${run("npm", "pack", "--silent", SITE)}`);
writeFileSync(join(project, "import.js"), 'export * from "astragal";');
const { Engine } = await import(pathToFileURL(join(project, "import.js")));

function withEngine(rule, use) {
  test(rule, { timeout: 120_000 }, async (context) => {
    const engine = await Engine.start();
    context.after(() => engine.terminate());
    await use(engine);
  });
}

const SEARCHES = {
  chess: ["startpos moves e2e4"],
  battle: ["startpos moves e2e4 d7d5", "startpos moves e2e4 e7e5 d1h5 d8h4 h5h4", "fen 8/8/8/3n4/4K3/8/8/8 w - - 0 1 points=e4:2"],
  chance: ["startpos moves dice:5/2 e2e4 e7e5 dice:6"],
  trickster: ["startpos", "fen 4k3/2p5/8/3r4/4B3/8/5P2/4K3 w - - 7 9 hands=2,7/?,?", "fen 4k3/8/8/3r4/4B3/8/8/4K3 w - - 7 9 hands=2,7/?,? moves e4d5"],
};

withEngine("a seeded search reports and chooses as the native engine does", async (engine) => {
  const script = ["setoption name Seed value 5", "setoption name UCI_ShowWDL value true"];
  for (const [variant, positions] of Object.entries(SEARCHES)) {
    script.push(`setoption name UCI_Variant value ${variant}`);
    for (const position of positions) script.push("ucinewgame", `position ${position}`, "go side white nodes 30000");
  }
  script.push("setoption name UCI_Variant value battle", "setoption name BattleGoal value king", "go nodes 30000", "sample");
  const untimed = (lines) => lines.map((line) => line.replace(/ nps \d+ time \d+/, ""));
  const native = execFileSync(ASTRAGAL, { input: script.join("\n"), encoding: "utf8" }).trim().split("\n");
  assert.equal(native.filter((line) => line.startsWith("bestmove")).length, 9);
  assert.deepEqual(untimed(await engine.send(script.join("\n"))), untimed(native));
});

/** It runs in Node and in the page, so it uses nothing around it. */
async function interrupt(engine) {
  const heard = [];
  engine.listen((line) => /^info depth/.test(line) || heard.push(line.split(" ")[0]));
  const reachesDepth = (depth) => new Promise((resolve) => engine.listen((line) => line.startsWith(`info depth ${depth} `) && resolve()));

  // Queries do not wait for a search, unless another command is waiting before them.
  engine.send("setoption name UCI_Variant value battle\ngo infinite");
  await reachesDepth(4);
  await engine.send("isready\nstatus");
  const waiting = engine.send("play e2e4\nfen");
  await engine.send("stop");
  await waiting;

  // A stop reaches a search that has yet to start, and one that has nothing left to search waits for it.
  await engine.send("go infinite\ngo infinite\nstop");
  const idle = engine.send("go infinite depth 1");
  await reachesDepth(1);
  await engine.send("isready\nstop");
  await idle;

  const pondering = engine.send("go ponder movetime 10");
  await reachesDepth(5);
  await engine.send("isready");
  await engine.send("ponderhit");
  await pondering;
  await engine.send("go infinite\nquit");
  return heard.join(" ");
}

/** The `stop` after `isready` may overtake its reply, as it may natively, so there the order is open. */
const INTERRUPTED = /^readyok status bestmove play fen bestmove bestmove (readyok bestmove|bestmove readyok) readyok bestmove bestmove$/;

withEngine("in Node, commands keep the protocol's order, and a search can be stopped", async (engine) => {
  assert.match(await interrupt(engine), INTERRUPTED);
  await assert.rejects(engine.send("isready"), /quit/);
});

atTheBoard("so it is in a page without shared memory", async (player, page) => {
  // The board's own page forbids blobs' addresses; a GUI author's is any other.
  await page.goto(`${player.address}rules.html`);
  assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
  const start = 'import("./engine/astragal.js").then(({ Engine }) => Engine.start())';
  assert.match(await page.evaluate(`${start}.then(${interrupt})`), INTERRUPTED);
  // The browser logs each look at a signal that has been raised.
  player.errors = player.errors.filter((error) => !error.includes("ERR_FILE_NOT_FOUND"));
}, { site: true });

withEngine("options name the files that were handed over, and a bad line is only refused", async (engine) => {
  await engine.addFile("mine/marsh.toml", readFileSync(here("../sheets/marsh.toml"), "utf8"));
  await engine.addFile("small.net", readFileSync(here("../../engine/nets/chance.net")));
  assert.deepEqual(await engine.send("setoption name UCI_Variant value trickster\r\n\nsetoption name Sheets value mine"), []);
  assert.deepEqual(await engine.send("play warband:marsh:8,a,b,c,d,f/-"), ["play ok"]);
  assert.match((await engine.send("setoption name EvalFile value small.net"))[0], /network for chance/);
  assert.match((await engine.send("setoption name EvalFile value other.net"))[0], /^info string error: .*other\.net/);
  const replies = await engine.send("position nowhere\ngo\nisready");
  assert.deepEqual(replies.slice(2), ["bestmove (none)", "readyok"]);
});

test("a program in TypeScript checks against the package's types", () => {
  copyFileSync(here("module-user.mts"), join(project, "user.mts"));
  run(process.execPath, here("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "user.mts");
  assert.equal(run(process.execPath, "user.mjs"), "bestmove a1a8");
});
