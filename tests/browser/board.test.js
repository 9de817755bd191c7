// The browser board, played in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE } from "./harness.js";
import { SKIRMISH, atTheBoard, playOut } from "./suite.js";

atTheBoard("a whole game of Battle Chess is played by clicks", async (player, page) => {
  const state = await player.start({ variant: "battle" });
  assert.equal(await player.square("f1").getAttribute("aria-label"), "f1, white ghost, 5 points");
  assert.ok((await playOut(player, state)).has("wager"));
  assert.match(await page.textContent("#log"), /throws \d.* wins, \d+ to \d+\..* is captured/);
});

atTheBoard("a whole game of Chance Chess is played by clicks, as Black", async (player, page) => {
  await playOut(player, await player.start({ variant: "chance", you: "black" }));
  assert.equal(await page.locator(".square").first().getAttribute("data-square"), "h1");
  assert.match(await page.textContent("#log"), /moves first.*Black rolls \d/);
});

atTheBoard("a whole game of Trickster's Chess is played by clicks, set-up and all", async (player, page) => {
  await player.start({ variant: "trickster" });
  await page.click("text=Iron Guard");
  for (const card of [1, 3, 5, 7, 9, 12]) await player.click(`[data-key=card-${card}]`);
  await player.turn(() => page.click("text=Seal warband"));

  // A second queen costs its price, 12, and a tax of 3: as much as a rook and a knight.
  await page.click("[data-key=add-Q]");
  assert.match(await page.textContent("#muster footer"), /104 of 89 spent, 3 of it overflow tax/);
  assert.ok(await page.isDisabled("text=Seal army"));
  await page.click("[data-key=drop-R]");
  await page.click("[data-key=drop-N]");
  let state = await player.turn(() => page.click("text=Seal army"));
  assert.equal(state.players.white.reserve.join(""), "KQQRBBNPPPPPPPP");

  for (const event of ["K@a1", "Q@d4", "P@a2"]) {
    state = await player.choose(state.options.find((option) => option.event === event));
  }
  state = await player.turn(() => page.click("text=Let the engine do the set-up"));
  assert.equal(await page.locator(".hand .card:not(.back)").count(), 2);
  assert.ok((await playOut(player, state)).has("card"));
});

atTheBoard("a dragged move outlasts a reload, and undo takes it back", async (player, page) => {
  await player.start({ variant: "battle" });
  await player.square("g1").dragTo(player.square("g4"));
  assert.equal(await page.locator(".carried").count(), 0);
  await player.square("g1").click();
  assert.deepEqual(await player.targets(), ["f3", "h3"]);
  await page.keyboard.press("Escape");
  await player.turn(() => player.square("e2").dragTo(player.square("e4")));
  await player.reload();
  await page.waitForSelector("[aria-label='e4, white pawn']");
  assert.ok(await page.isHidden("#lobby"));
  while (await page.isEnabled("#undo")) await player.turn(() => page.click("#undo"));
  assert.equal(await player.square("e2").getAttribute("aria-label"), "e2, white pawn");
});

atTheBoard("an attack, its hint and its stake need only the keyboard", async (player, page) => {
  await player.start({ variant: "battle", position: SKIRMISH });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await player.square("e2").focus();
  await press("h");
  await page.waitForSelector(".square.hinted");
  await press("ArrowUp", "ArrowUp", "Enter");
  assert.match(await player.square("d5").textContent(), /\d+%/);
  await player.turn(() => press("ArrowUp", "ArrowLeft", "Enter"));
  await player.turn(() => press("Tab", "Tab", "Enter"));
  assert.match(await page.textContent("#log"), /White stakes 2/);
});

atTheBoard("a promotion, a retried promotion and a removal are chosen by touch", async (player, page) => {
  const promote = (from, to) =>
    player.turn(async () => {
      await player.square(from).tap();
      await player.square(to).tap();
      await page.tap("#promotions [aria-label=knight]");
    });
  await player.start({ variant: "chess", position: "7k/P6p/8/8/8/8/8/4K3 w - - 0 1" });
  await promote("a7", "a8");
  assert.equal(await player.square("a8").getAttribute("aria-label"), "a8, white knight");

  await player.open({ variant: "chance", start: "fen P7/7p/7k/8/8/8/8/4K3 w - - 0 1", events: ["dice:1"] });
  await promote("a8", "a8");
  assert.equal((await player.ask("record")).events[1], "a8a8n");

  const events = ["dice:111", "dice:6666666666/1111111111"];
  await player.open({ variant: "chance", start: "fen 4r2k/7p/8/8/8/8/3P4/4K3 w - - 0 1", events });
  assert.deepEqual(await player.targets(), ["e8", "d2"]);
  await player.turn(() => player.square("e8").tap());
  assert.match(await page.textContent("#log"), /White removes Black's rook on e8/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
}, { screen: PHONE });

atTheBoard("names from sheets and records stay text", async (player, page) => {
  const markup = "<img src=x><b>bold</b>";
  const iron = readFileSync(new URL("../../engine/sheets/iron.toml", import.meta.url), "utf8");
  const sheet = iron.replace('"iron"', '"odd"').replace("Iron Guard", markup).replace("Caltrops", markup);
  const game = { variant: "trickster", rules: { sheets: [sheet] } };
  await player.open({ ...game, events: [] });
  await page.click("[data-key=sheet-odd]");
  assert.equal(await page.textContent("[data-key=card-1] .card-name"), markup);
  assert.equal(await page.locator("main img").count(), 0);
  await player.open({ ...game, black: markup, events: ["warband:odd:1,2,3,4,5,6/-"], result: "1-0", reason: markup });
  for (const part of ["#far", "#log", "#warbands", "#detail"]) assert.ok((await page.textContent(part)).includes(markup));
  assert.equal(await page.locator("main img").count(), 0);
}, { args: ["--variant", "battle"] });

atTheBoard("house rules hold, a game can be resigned, and engines can be watched", async (player, page) => {
  await player.start({ variant: "trickster", position: SKIRMISH, rules: { OpenHands: "true" } });
  assert.equal(await page.locator("#far .chip.held").count(), 2);
  await page.click("#resign");
  await player.turn(() => page.click("#resign-now"));
  assert.equal(await page.textContent("#detail"), "White resigned");
  const { ending } = await player.start({ variant: "battle", you: "watch", position: SKIRMISH });
  assert.ok(ending && (await page.isHidden("#resign")));
}, { args: ["--draw-clock", "10"] });
