// The study: stepping, trying moves, the analysis, the editor, links and the review.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { SKIRMISH, atTheBoard } from "./suite.js";

const OPENING = { variant: "battle", events: "e2e4 d7d5 e4d5 dice:6/1 g8f6".split(" ") };
const STARTED = { args: ["--variant", "battle"] };

const atStep = (page, step) => page.waitForSelector(`body.studying[data-step="${step}"]:not([aria-busy])`);
const analysed = (page) => page.waitForSelector("#analysis:not(.stale) #depth");
const standsOn = async (player, square) => (await player.square(square).getAttribute("aria-label")).split(", ")[1];

async function links(page) {
  await page.click("#study-link");
  const both = [await page.inputValue("#game-link"), await page.inputValue("#position-link")];
  await page.keyboard.press("Escape");
  return both;
}

atTheBoard("a game is stepped through by the log and the arrow keys, and other moves leave it as it was", async (player, page) => {
  const before = await player.open(OPENING);
  await page.keyboard.press("ArrowLeft");
  await atStep(page, 4);
  assert.equal(await standsOn(player, "g8"), "black knight");
  await page.click("#log li:nth-child(2)");
  await atStep(page, 2);
  assert.equal(await standsOn(player, "d5"), "black pawn");

  // The game's own move goes on along it. A pawn's die beats another's in 15 throws of 36.
  await player.square("e4").dragTo(player.square("d5"));
  await atStep(page, 3);
  assert.ok(await page.isHidden("#step-out"));
  await page.click("#ways button:has-text('Black wins42%')");
  await atStep(page, 4);
  assert.deepEqual([await standsOn(player, "d5"), await standsOn(player, "e4")], ["black pawn", undefined]);
  await player.square("d8").dragTo(player.square("d6"));
  await atStep(page, 5);
  assert.equal(await page.locator("#log [data-tried]").count(), 2);
  await page.keyboard.press("Home");
  await atStep(page, 0);
  await page.keyboard.press("End");
  await atStep(page, 5);
  assert.equal(await standsOn(player, "d6"), "black queen");

  await page.click("#step-out");
  await atStep(page, 3);
  await page.keyboard.press("ArrowRight");
  await atStep(page, 4);
  assert.equal(await standsOn(player, "d5"), "white pawn");
  await page.click("#study-done");
  assert.deepEqual(await player.ask("state"), before);
  assert.equal(await standsOn(player, "f6"), "black knight");
  await player.choose(before.options[0]);
}, STARTED);

atTheBoard("the analysis gives lines, chances and a mix, deepens, and is rolled out", async (player, page) => {
  await page.goto(`${player.address}#variant=battle`);
  await analysed(page);
  assert.equal(await page.locator(".lines .line").count(), 3);
  const depth = () => page.$eval("#depth", (label) => parseInt(label.textContent.slice("depth ".length)));
  const first = await depth();
  while ((await depth()) <= first) await page.waitForTimeout(50);

  // In the game's last turn, a pawn's attack on a rook wins 11 times in 36, and else loses; any other move draws.
  await page.goto(`${player.address}#variant=battle&fen=8/8/8/3r4/4P3/8/8/8_w_-_-_99_1&DrawClock=100`);
  await page.waitForSelector("#analysis:not(.stale) .line:has-text('exd5'):has-text('30.6%')");
  await page.click("#roll-out");
  await page.waitForSelector("#rolled h3:has-text('400 of 400')", { timeout: 120_000 });
  const [, score, margin] = /([\d.]+)% ± ([\d.]+)/.exec(await page.textContent("#rolled tr:has-text('exd5') td"));
  assert.ok(Math.abs(score - 1100 / 36) <= 2 * margin + 0.1, `${score} ± ${margin}`);

  await page.goto(`${player.address}#variant=battle&fen=${SKIRMISH.replaceAll(" ", "_")}&moves=e4d5`);
  await page.waitForSelector("#analysis:not(.stale) .mix");
  const shares = await page.$$eval(".mix", (all) => all.map((mix) => parseInt(mix.textContent.slice("play ".length))));
  assert.ok(shares.length === 6 && Math.abs(shares.reduce((a, b) => a + b) - 100) <= 3, `${shares}`);
  await page.click('[data-key="wager:2"]');
  await page.waitForSelector("#task:has-text(\"Black's stake\")");
  await page.click('[data-key="wager:3"]');
  await atStep(page, 2);
  assert.match(await page.textContent("#log"), /White stakes 2.*Black.* 3/);
}, STARTED);

atTheBoard("no step, analysis, link or editor shows a hidden card, until the game is over", async (player, page) => {
  const sent = [];
  page.on("response", (response) => response.url().includes("/api/") && sent.push(response.text().catch(() => "")));
  await player.open({ variant: "trickster", start: `fen ${SKIRMISH}`, events: ["deal:3,9/11,12", "h2h3", "h7h6"] });
  await page.click("#study");
  await page.waitForSelector("#analysis:not(.stale) .belief");
  for (const step of [2, 1]) {
    await page.click("#step-back");
    await atStep(page, step);
    await analysed(page);
    await page.click("[data-key=eyes]");
    await analysed(page);
    assert.deepEqual([await page.locator("#near .held").count(), await page.locator("#far .held").count()], [2, 0]);
  }
  // Straight after the deal nothing has been played, so each card is as likely as any other: 2 in 12.
  assert.deepEqual(new Set(await page.locator(".belief small").allTextContents()), new Set(["17"]));
  const [game, position] = await links(page);
  assert.match(game, /moves=deal:3,9\/%3F,%3F_h2h3_h7h6&at=1$/);
  assert.match(position, /hands=3,9\/%3F,%3F$/);
  await page.click("#study-edit");
  await page.waitForSelector("#editor[open]");
  assert.match(await page.inputValue("#editor-text"), /hands=3,9\/\?,\?$/);
  await page.keyboard.press("Escape");
  assert.doesNotMatch((await Promise.all(sent)).join(), /\/11,12|"hand":\[11|11 and 12/);

  await page.click("#study-done");
  await page.click("#resign");
  await player.turn(() => page.click("#resign-now"));
  await page.click("#study");
  await page.waitForSelector("#far .held");
  assert.deepEqual(await page.locator("#far .held").allTextContents(), ["11", "12"]);
}, STARTED);

atTheBoard("between two people the study shows neither hand, even while one is turned up", async (player, page) => {
  await player.open({ variant: "trickster", two_people: true, white: "Ann", start: `fen ${SKIRMISH} hands=3,9/11,12`, events: [] });
  await player.turn(() => page.click("[data-key=peek]"));
  await page.click("#study");
  await analysed(page);
  assert.equal(await page.locator(".held, .hand").count(), 0);
  for (const link of await links(page)) assert.match(link, /hands=%3F,%3F\/%3F,%3F/);
}, STARTED);

atTheBoard("the editor sets pieces, points, ghosts, hands and burnt cards, and a link holds them", async (player, page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.click(`#editor [data-key="${key}"]`);
  };
  const study = async () => {
    await page.click("#editor-done");
    await page.waitForSelector("#editor", { state: "hidden" });
    await atStep(page, 0);
    await analysed(page);
    return (await links(page))[1].split("#")[1];
  };
  await page.click("#study");
  await page.click("#study-edit");
  await page.click("#editor-clear");
  await press("white king", "e1", "white bishop", "c4", "black king", "e8", "black pawn", "a8", "ghost-c4", "turn");
  await page.selectOption("[data-key=points-c4]", "2");
  await page.click("#editor-done");
  await page.waitForSelector("#editor-error:has-text('pawn')");
  await press("eraser", "a8");
  assert.equal(await study(), "variant=battle&fen=4k3/8/8/8/2B5/8/8/4K3_b_-_-_0_1_points=e1:8,c4:2,e8:8_ghosts=c4");

  await page.click("#study-edit");
  await page.selectOption("#editor-variant", "trickster");
  await press("white-3", "white-9", "white-5", "black-7", "black-7");
  const link = await study();
  assert.equal(link, "variant=trickster&fen=4k3/8/8/8/2B5/8/8/4K3_b_-_-_0_1_hands=3,9/%3F,%3F_burnt=5/7");

  await page.goto(`${player.address}rules.html`);
  await page.goto(`${player.address}#${link}`);
  await atStep(page, 0);
  assert.deepEqual(await page.locator("#near .held, #far .burnt").allTextContents(), ["7", "3", "9"]);
  await page.click("#study-play");
  const state = await player.turn(() => page.click("text=Start game"));
  assert.deepEqual([state.players.white.deck.hand, new URL(page.url()).hash], [[3, 9], ""]);
  assert.ok(await page.isHidden("#findings"));
}, STARTED);

atTheBoard("the study's tools wait for a position that is slow to come", async (player, page) => {
  const gate = new EventEmitter();
  const released = once(gate, "release");
  await page.route("**/api/study", async (route) => {
    if ("answers" in route.request().postDataJSON()) await released;
    await route.continue();
  });
  await page.click("#study");
  await page.waitForSelector("body.studying");
  assert.equal(await page.locator("#study-edit:disabled, #study-link:disabled, #study-play:disabled").count(), 3);
  gate.emit("release");
  await page.click("#study-edit");
  await page.waitForSelector("#editor[open]");
}, STARTED);

atTheBoard("a link opens ahead of the lobby at its place, and a garbled one says why", async (player, page) => {
  await page.goto(`${player.address}rules.html`);
  await page.goto(`${player.address}#variant=battle&BattleGoal=king&white=%3Cb%3EAnn&moves=e2e4_d7d5&at=1`);
  await atStep(page, 1);
  assert.ok(await page.isHidden("#lobby"));
  assert.deepEqual([await page.textContent("#near .name"), await page.locator("#log li").count()], ["<b>Ann", 2]);
  assert.match(await page.textContent("#in-force"), /king/);
  await page.goto(`${player.address}#variant=battle&moves=e2e5`);
  await page.waitForSelector("#fault:has-text('e2e5')");
  await page.click("#study-done");
  await page.waitForSelector("#lobby[open]");
});

atTheBoard("a finished game offers its verdict, its graph and its mistakes in place", async (player, page) => {
  await player.open({ variant: "chess", white: "Ann", black: "<i>Ben", events: "f2f3 e7e5 g2g4 d8h4".split(" ") });
  await page.click("[data-key=review]");
  assert.match(await page.textContent("#verdict"), /^<i>Ben \(Black\) played better.*Neither was luckier/);
  assert.equal(await page.getAttribute("#log li:nth-child(3)", "data-grade"), "blunder");
  await page.click("#mistakes button");
  await atStep(page, 2);
  assert.match(await page.textContent("#detail"), /2\. g4\?\? White lost/);
  await page.click(".graph", { position: { x: 34, y: 20 } });
  await atStep(page, 0);
  await page.click(".graph circle.blunder >> nth=-1", { force: true });
  await atStep(page, 2);
}, { args: ["--variant", "battle", "--nodes", "5000"] });
