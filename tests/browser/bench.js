// The static site's speed beside the native engine's, and what it fetches before the first move.
//
//   cargo build --release && protocol/wasm/build target/site
//   ASTRAGAL=target/release/astragal node tests/browser/bench.js [ROUNDS]

import { spawnSync } from "node:child_process";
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

/** The replies to `bench` natively, and the seconds of processor time that it took. */
function benchNatively() {
  const { stdout, stderr } = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$0" bench', ASTRAGAL], { encoding: "utf8" });
  const [user, system] = stderr.trim().replaceAll(",", ".").split(" ").map(Number);
  return { rows: figures(stdout.split("\n")), seconds: user + system };
}

/** The same in a page, where the time is that of all the browser's renderers. */
async function benchInPage(engine, devtools) {
  const spent = async () => {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const before = await spent();
  const rows = figures(await engine.evaluate((engine) => engine.send("bench")));
  return { rows, seconds: (await spent()) - before };
}

/** The two take turns, and each keeps its best round. The verdict goes by processor time, which other work disturbs least. */
async function measureSpeed(browser) {
  const [host, page, devtools] = [await Host.start(), await browser.newPage(), await browser.newBrowserCDPSession()];
  await page.goto(`${host.address}rules.html`);
  const engine = await page.evaluateHandle(async () => (await import("./engine/astragal.js")).Engine.start());
  const runs = [[], []];
  for (let round = 0; round < rounds; round++) {
    runs[0].push(benchNatively());
    runs[1].push(await benchInPage(engine, devtools));
  }
  host.stop();
  await page.close();
  const compare = (name, speedOf) => {
    const [native, inPage] = runs.map((side) => Math.round(Math.max(...side.map(speedOf))));
    const ratio = inPage / native;
    return [`  ${name.padEnd(12)} native ${native}  Chromium ${inPage}  ratio ${ratio.toFixed(2)}`, ratio];
  };
  console.log(`Nodes a second by the clock, the best of ${rounds} rounds of bench`);
  runs[0][0].rows.forEach(({ name, nodes }, index) => {
    if (runs[1][0].rows[index].nodes !== nodes) throw new Error(`${name}: the two searched different trees`);
    console.log(compare(name, ({ rows }) => rows[index].nps)[0]);
  });
  const [line, ratio] = compare("all", ({ rows, seconds }) => rows.at(-1).nodes / seconds);
  console.log(`By processor time; the bar is ${LEAST_SPEED}\n${line}  ${verdict(ratio >= LEAST_SPEED)}`);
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
