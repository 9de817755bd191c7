// No tap, double click or second Enter makes a choice that the player has not seen.

import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { SKIRMISH, atTheBoard } from "./suite.js";

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Long enough for a choice that was wrongly made to have reached the table. */
const SETTLING_MS = 300;

async function assertUnmoved(player, deed) {
  const before = await player.ask("state");
  await deed();
  await player.page.waitForTimeout(SETTLING_MS);
  assert.deepEqual(await player.ask("state"), before);
}

/** Repeats a press the moment that a phase is drawn, however busy the computer is. */
function repeatWhenDrawn(page, phase, [x, y] = []) {
  return page.evaluate(([phase, x, y]) => {
    const observer = new MutationObserver(() => {
      if (document.body.dataset.phase !== phase) return;
      observer.disconnect();
      const control = x === undefined ? document.activeElement : document.elementFromPoint(x, y);
      window.repeatedOn = control.closest("button").dataset.key;
      control.click();
    });
    observer.observe(document.body, { attributeFilter: ["data-phase"] });
  }, [phase, x, y]);
}

atTheBoard("the tap that opens the promotions picks none of them", async (player, page) => {
  await player.start({ variant: "chess", position: "8/1P6/8/8/8/8/7P/k6K w - - 0 1" });
  await page.tap("#flip");
  await page.evaluate(() => scrollTo(0, 0));
  await page.touchscreen.tap(...(await centre(player.square("b7"))));
  const point = await centre(player.square("b8"));
  await assertUnmoved(player, () => page.touchscreen.tap(...point));
  assert.ok(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).closest("#promotions button"), point));
  await player.turn(() => page.tap("#promotions [aria-label=rook]"));
  assert.equal(await player.square("b8").getAttribute("aria-label"), "b8, white rook");
}, { screen: { ...PHONE, viewport: { width: 375, height: 800 } } });

atTheBoard("a second Enter neither stakes nor promotes", async (player, page) => {
  await player.start({ variant: "battle", position: SKIRMISH });
  await player.square("e4").press("Enter");
  await repeatWhenDrawn(page, "wager");
  await player.turn(() => player.square("d5").press("Enter"));
  await page.waitForTimeout(SETTLING_MS);
  assert.equal(await page.evaluate(() => window.repeatedOn), "wager:0");
  assert.deepEqual((await player.ask("record")).events, ["e4d5"]);
  assert.equal(await page.textContent("#task"), "Your stake");

  await player.start({ variant: "chess", position: "8/1P6/8/8/8/8/7P/k6K w - - 0 1" });
  await player.square("b7").press("Enter");
  await player.square("b8").focus();
  await assertUnmoved(player, () => Promise.all([page.keyboard.press("Enter"), page.keyboard.press("Enter")]));
  await page.waitForSelector("#promotions :focus:not([data-held])");
  await player.turn(() => page.keyboard.press("Enter"));
  assert.equal(await player.square("b8").getAttribute("aria-label"), "b8, white queen");
});

atTheBoard("a double click on Seal warband does not seal the army", async (player, page) => {
  await player.start({ variant: "trickster" });
  await page.click("[data-key=sheet-iron]");
  for (const card of [1, 2, 3, 4, 5, 6]) await player.click(`[data-key=card-${card}]`);
  const point = await centre(page.locator("[data-key=done]"));
  await repeatWhenDrawn(page, "army", point);
  await player.turn(() => page.mouse.click(...point));
  await page.waitForTimeout(SETTLING_MS);
  assert.equal(await page.evaluate(() => window.repeatedOn), "done");
  assert.equal(await page.textContent("#task"), "Your army");
}, { screen: { viewport: { width: 1280, height: 1000 } } });
