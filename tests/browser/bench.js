// The static site's speed beside the native engine's, and what it fetches before the first move.
//
//   cargo build --release && protocol/wasm/build target/site
//   ASTRAGAL=target/release/astragal node tests/browser/bench.js [ROUNDS]

import { execFileSync } from "node:child_process";
import { ASTRAGAL, LAPTOP, Player, launchBrowser } from "./harness.js";
import { Host } from "./host.js";

const LEAST_SPEED = 0.45;
const MOST_BYTES = 3e6;

/** The least that it takes to reach each game's first move. */
const GAMES = {
  "battle-king": {},
  battle: {},
  chance: {},
  trickster: { position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1" },
  chess: {},
};

const rounds = Number(process.argv[2] ?? 5);
const verdict = (isMet) => (isMet ? "meets the bar" : ((process.exitCode = 1), "MISSES THE BAR"));

/** Each variant's nodes and speed in the replies to `bench`, and then the total's. */
function figures(lines) {
  const row = (line) => /^(\w+) +depth \d+ +nodes (\d+) +nps (\d+)/.exec(line) ?? /^()(\d+) nodes (\d+) nps/.exec(line);
  return lines.map(row).filter(Boolean).map(([, name, nodes, nps]) => ({ name: name || "all", nodes, nps: Number(nps) }));
}

/** The two take turns, and each keeps its best round, so that a busy moment costs neither. */
async function measureSpeed(browser) {
  const [host, page] = [await Host.start(), await browser.newPage()];
  await page.goto(`${host.address}rules.html`);
  const engine = await page.evaluateHandle(async () => (await import("./engine/astragal.js")).Engine.start());
  const runs = { native: [], browser: [] };
  for (let round = 0; round < rounds; round++) {
    runs.native.push(figures(execFileSync(ASTRAGAL, { input: "bench\n", encoding: "utf8" }).split("\n")));
    runs.browser.push(figures(await engine.evaluate((engine) => engine.send("bench"))));
  }
  host.stop();
  await page.close();
  console.log(`Nodes a second, the best of ${rounds} rounds of bench; the bar is ${LEAST_SPEED} in all`);
  runs.native[0].forEach(({ name, nodes }, index) => {
    if (runs.browser[0][index].nodes !== nodes) throw new Error(`${name}: the two searched different trees`);
    const [native, browser] = Object.values(runs).map((side) => Math.max(...side.map((run) => run[index].nps)));
    const note = name === "all" ? verdict(browser / native >= LEAST_SPEED) : "";
    console.log(`  ${name.padEnd(12)} native ${native}  Chromium ${browser}  ratio ${(browser / native).toFixed(2)}  ${note}`);
  });
}

/** All that the host has served when the player has made a first move, with the service worker's help refused. */
async function measureBytes(browser, variant, game) {
  const player = await Player.sit(browser, [], { ...LAPTOP, serviceWorkers: "block" }, true);
  const { options } = await player.start({ variant, ...game });
  await player.choose(options[0]);
  const { bytes } = player.host;
  await player.leave();
  console.log(`  ${variant.padEnd(12)} ${(bytes / 1e6).toFixed(2)} MB  ${verdict(bytes <= MOST_BYTES)}`);
}

const browser = await launchBrowser();
console.log(`Fetched for the first move and its reply, from a host that does not compress; the bar is ${MOST_BYTES / 1e6} MB`);
for (const [variant, game] of Object.entries(GAMES)) await measureBytes(browser, variant, game);
await measureSpeed(browser);
await browser.close();
