// What the page shows and keeps: prompts, the bar, forms, the focus, and its fit on small screens.

import assert from "node:assert/strict";
import { PHONE_ON_ITS_SIDE, SMALL_PHONE } from "./screens.js";
import { SKIRMISH, atTheBoard } from "./suite.js";

const MATED = "4R1k1/5ppp/8/8/8/8/P7/K7 b - - 0 10";

atTheBoard("check and prompt come from the rules, after a removal and in a starting position", async (player, page) => {
  const shown = async () => [await page.getAttribute(".square.check", "data-square"), await page.textContent("#detail")];
  await player.start({ variant: "chance", you: "black", position: `${MATED} moves dice:1111111111/6666666655` });
  await player.choose({ to: "g7" });
  assert.deepEqual(await shown(), ["g8", "Your king is in check."]);
  await player.start({ variant: "chance", you: "black", position: "4R1k1/5p1p/8/8/8/8/P7/K7 b - - 0 10 escape=won" });
  assert.deepEqual(await shown(), ["g8", "Your king is in check."]);
  await player.start({ variant: "chess", position: "4r1k1/8/8/8/8/8/8/4K3 w - - 0 1" });
  assert.deepEqual(await shown(), ["e1", "Your king is in check."]);
  // A six allows any piece, even if the side has no pawn.
  await player.start({ variant: "chance", position: "6k1/7p/8/8/8/8/8/4K3 w - - 0 1 moves dice:6" });
  assert.equal(await page.textContent("#detail"), "Any piece may move.");
});

atTheBoard("the bar has the true score after an Open or a reload in mid-contest", async (player, page) => {
  // White is three queens up, whatever becomes of this attack.
  const start = "fen 4k3/8/8/3b4/4B3/8/8/QQQ1K3 w - - 0 1";
  const score = async () => Number(await (await page.waitForSelector("#bar[data-score]")).getAttribute("data-score"));
  for (const game of [
    { variant: "battle", events: ["e4d5"] },
    { variant: "trickster", events: ["deal:3,9/1,2", "e4d5"] },
    { variant: "trickster", events: ["deal:3,9/1,2", "e4d5"], two_people: true },
    { variant: "chance", events: ["dice:6", "e4d5"], real_board: true },
  ]) {
    await player.open({ start, ...game });
    assert.ok((await score()) > 65, JSON.stringify(game));
    await player.reload();
    assert.ok((await score()) > 65, JSON.stringify(game));
  }
});

atTheBoard("picks outlast another sheet and an undo, and the form keeps the focus", async (player, page) => {
  const picked = () => page.$$eval(".sheet [aria-pressed=true] b", (picks) => picks.map((pick) => pick.textContent));
  await player.start({ variant: "trickster" });
  const sheets = await page.locator("#muster .tabs button").allTextContents();
  assert.deepEqual(sheets.slice(0, 3), ["Barbican Watch", "Pitchfork Rising", "Wild Hunt"]);
  assert.match(await page.innerText("[data-key=card-a]"), /High Ground.*wins ties.*up wins/s);
  const picks = ["1", "2", "3", "4", "a", "b"];
  for (const pick of picks) await page.click(`[data-key=card-${pick}]`);
  await page.click("[data-key=sheet-iron]");
  await page.click("[data-key=card-7]");
  await page.click("[data-key=sheet-barbican]");
  assert.deepEqual(await picked(), picks);
  await player.turn(() => page.click("text=Seal warband"));

  await page.press("[data-key=drop-Q]", "Enter");
  assert.equal(await page.evaluate(() => document.activeElement.dataset.key), "drop-Q");
  await player.turn(() => page.click("text=Seal army"));
  await player.turn(() => page.click("#undo"));
  assert.match(await page.textContent("#muster footer"), /77 of 89/);
  await player.reload();
  await player.turn(() => page.click("#undo"));
  assert.deepEqual(await picked(), picks);
});

atTheBoard("a hidden field stops no game, and an unsaved game is not replaced unasked", async (player, page) => {
  await page.check("[name=variant][value=trickster]");
  await page.click("summary");
  await page.fill("[name=Ceilings]", "3,6");
  await player.start({ variant: "battle" });
  const played = await player.choose({ from: "e2", to: "e4" });
  await player.square("e4").press("f");
  assert.equal(await page.evaluate(() => document.activeElement.dataset.square), "e4");

  await page.click("#new");
  await page.click("text=Start game");
  await page.click("#confirm-keep");
  assert.deepEqual(await player.ask("state"), played);
  await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await page.click("#new");
  assert.equal((await player.turn(() => page.click("text=Start game"))).step, 0);
});

atTheBoard("a watched game stays paused over a reload", async (player, page) => {
  await page.click("#pause");
  await player.reload();
  await page.waitForSelector("#task:text('Paused')");
  const { step } = await player.ask("state");
  await page.waitForTimeout(500);
  assert.equal((await player.ask("state")).step, step);
}, { args: ["--variant", "battle", "--side", "none"] });

/** What is off the screen or too small for a finger, among the board, the prompt and their controls. */
function misfits() {
  const isOff = ({ top, left, bottom, right }) => top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 44;
  const among = (selector, isWrong) =>
    [...document.querySelectorAll(selector)].filter((element) => isWrong(element.getBoundingClientRect()));
  const targets = "header button, #side button, .square:is(.movable, .target)";
  return [...among("#board, #prompt", isOff), ...among(targets, isSmall)].map((element) => element.id || element.textContent);
}

for (const screen of [SMALL_PHONE, PHONE_ON_ITS_SIDE]) {
  const { width, height } = screen.viewport;
  atTheBoard(`at ${width} by ${height}, board and prompt are in view and targets are 44 px`, async (player, page) => {
    const start = `fen ${SKIRMISH}`;
    const standing = `${start} warbands=barbican:1,2,3,a,b,c/- hands=2,3/4,5`;
    for (const game of [
      { variant: "battle", events: [] },
      { variant: "battle", start: "fen 4k3/8/8/3q4/4Q3/8/8/4K3 w - - 0 1", events: ["e4d5"] },
      { variant: "chance", start, events: ["dice:2"] },
      { variant: "trickster", events: ["warband:-/-", "army:KQRRBBNNPPPPPPPP/KQ"] },
      { variant: "trickster", rules: { Warbands: "all" }, start: standing, events: [] },
      { variant: "trickster", rules: { Warbands: "all" }, start: standing, events: ["e4d5"] },
      { variant: "chance", start: `fen ${MATED}`, events: [], real_board: true },
    ]) {
      await player.open(game);
      assert.deepEqual(await page.evaluate(misfits), [], JSON.stringify(game));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  }, { screen });
}
