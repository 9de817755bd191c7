// The static site, on a host that does nothing for it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Player } from "./harness.js";
import { SKIRMISH, atTheBoard, boldest, playOut } from "./suite.js";
import { playWithoutPeeking } from "./two-people.js";

const onTheSite = (rule, play, options) => atTheBoard(rule, play, { ...options, site: true });

const MARSH = readFileSync(new URL("../sheets/marsh.toml", import.meta.url), "utf8");

/** Longer than any test. */
const ENDLESS = ["--nodes", "999999999"];

onTheSite("a whole game of Battle Chess is played by clicks, and its first move needs under 3 MB", async (player) => {
  const state = await player.start({ variant: "battle" });
  const next = await player.choose(boldest(state));
  await player.page.evaluate(() => navigator.serviceWorker.ready);
  const large = player.host.served.map(({ name }) => name).filter((name) => name.endsWith(".gz"));
  assert.deepEqual(large, [...new Set(large)]);
  const isNeeded = ({ name }) => !name.includes(".net.") || name.includes("battle.net");
  assert.ok(player.host.served.filter(isNeeded).reduce((sum, { bytes }) => sum + bytes, 0) < 3e6);
  assert.ok((await playOut(player, next)).has("wager"));
});

onTheSite("after one visit a whole game of Chance Chess is played offline, and every other starts", async (player, page) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  player.host.stop();
  await player.reload();
  await playOut(player, await player.start({ variant: "chance", you: "black" }));
  for (const variant of ["battle", "battle-king", "trickster", "chess"]) {
    const { log } = await player.start({ variant, you: "black", position: "4k3/7p/8/8/8/8/7P/4K3 w - - 0 1" });
    assert.ok(log.some(({ side }) => side === "white"), variant);
  }
  await page.goto(`${player.address}rules.html`);
  assert.match(await page.textContent("article"), /Battle Chess/);
});

onTheSite("a whole game of Trickster's Chess is played by clicks, and then reviewed", async (player, page) => {
  await player.start({ variant: "trickster" });
  const state = await player.turn(() => page.click("text=Let the engine do the set-up"));
  assert.ok((await playOut(player, state)).has("card"));
  await page.click("[data-key=review]");
  assert.match(await page.textContent("#verdict", { timeout: 120_000 }), /played better.*luckier/);
  await page.click("#analysis-tab");
  await page.locator("#log li", { hasText: "attacks" }).first().click();
  await page.waitForSelector("#analysis:not(.stale) .belief");
  await page.click("#roll-out");
  await page.waitForSelector("#rolled");
});

onTheSite("two people play a whole game, and no secret is shown early", playWithoutPeeking);

onTheSite("a seeded game goes as it does in astragal gui", async (player, page) => {
  const native = await Player.sit(page.context().browser(), ["--nodes", "300"]);
  const opening = async (someone, variant) => {
    let state = await someone.start({ variant, position: variant === "trickster" ? SKIRMISH : "" });
    for (let choices = 0; choices < 6 && !state.ending; choices++) state = await someone.choose(boldest(state));
    return state.log;
  };
  try {
    for (const variant of ["battle", "chance", "trickster"]) {
      assert.deepEqual(await opening(player, variant), await opening(native, variant));
    }
  } finally {
    await native.leave();
  }
});

onTheSite("a reload keeps the game, both hands and the level; so does a new tab", async (player, page) => {
  await page.fill("[name=level]", "7");
  const before = await player.start({ variant: "trickster", position: `${SKIRMISH} hands=3,9/11,12` });
  const lasting = ({ setup, players, pieces, log }) => ({ setup, players, pieces, log });
  assert.deepEqual(lasting(await player.reload()), lasting(before));
  assert.ok(await page.isHidden("#lobby"));
  await page.evaluate(() => sessionStorage.clear());
  assert.deepEqual(lasting(await player.reload()), lasting(before));
  await page.click("#resign");
  await player.turn(() => page.click("#resign-now"));
  assert.match((await player.ask("record")).start, /hands=3,9\/11,12/);
});

onTheSite("after a reload, a game is still not replaced unasked, unless it was saved", async (player, page) => {
  const isAsked = async () => {
    await player.reload();
    await page.click("#new");
    await page.click("text=Start game");
    await page.waitForSelector("#confirm[open], #lobby:not([open])", { state: "attached" });
    return page.isVisible("#confirm");
  };
  await player.choose((await player.start({ variant: "battle" })).options[0]);
  assert.ok(await isAsked());
  await page.click("#confirm-keep");
  await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.ok(!(await isAsked()));
});

onTheSite("a sheet is loaded from a file, outlasts a reload, and is named if it is faulty", async (player, page) => {
  const choose = (text) => page.setInputFiles("#sheet-files", { name: "marsh.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.check("[name=variant][value=trickster]");
  await choose(MARSH.replace("effect", "efect"));
  await page.waitForSelector("#lobby-error:has-text('marsh.toml'):has-text('efect')");
  await choose(MARSH);
  await page.waitForSelector("#sheets-added:not(:empty)");
  await choose(`\ufeff${MARSH.replace(/^title = .*/m, 'title = "Second Draft"').replaceAll("\n", "\r\n")}`);
  await page.waitForSelector("#sheets-added:has-text('Second Draft')");
  await player.reload();
  await player.start({ variant: "trickster" });
  assert.equal(await page.textContent("[data-key=sheet-marsh]"), "Second Draft");
});

onTheSite("the page answers during an endless search, which undo and a new game each end", async (player, page) => {
  const think = async () => {
    await player.square("e2").dragTo(player.square("e4"));
    await page.waitForSelector("#task:has-text('Thinking')");
  };
  await page.fill("[name=level]", "20");
  await player.start({ variant: "battle" });
  for (const interrupt of [() => player.turn(() => page.click("#undo")), () => player.start({ variant: "chess" })]) {
    // Once the bar has its score, the next worker to start is the opponent's.
    await page.waitForSelector("#bar[data-score]");
    const [worker] = await Promise.all([page.waitForEvent("worker"), think()]);
    const [, state] = await Promise.all([worker.waitForEvent("close"), interrupt()]);
    assert.equal(state.step, 0);
  }
}, { args: ENDLESS });

onTheSite("the site can be put on a home screen", async (player, page) => {
  const devtools = await page.context().newCDPSession(page);
  const { url, errors, data } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([url, errors], [`${player.address}manifest.json`, []]);
  const { start_url, display, icons } = JSON.parse(data);
  assert.deepEqual([new URL(start_url, url).href, display], [player.address, "standalone"]);
  for (const { src, sizes } of icons) {
    const measure = async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width;
    assert.equal(await page.evaluate(measure, src), parseInt(sizes));
  }
});
