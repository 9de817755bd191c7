// Two people at one screen, real dice and cards, and what helps in a first game.

import assert from "node:assert/strict";
import { SMALL_PHONE } from "./screens.js";
import { SKIRMISH, atTheBoard } from "./suite.js";
import { playWithoutPeeking } from "./two-people.js";

const press = (player, key) => player.turn(() => player.click(`[data-key="${key}"]`));

atTheBoard("two people play a whole game, and no secret is shown early", playWithoutPeeking);

atTheBoard("a sealed stake stays hidden over a reload, and both are shown together", async (player, page) => {
  await player.start({ variant: "battle", you: "both", names: { white: "Ann" }, position: SKIRMISH });
  await player.choose({ from: "e4", to: "d5" });
  assert.match(await page.textContent("#prompt"), /Ann's stake.*Black, look away/);
  await player.turn(() => page.keyboard.press("4"));
  await player.reload();
  await page.waitForSelector("text=Pass to Black");
  assert.equal(await page.locator("main .coin").count(), 0);
  assert.equal(await player.square("e4").getAttribute("aria-label"), "e4, white bishop, 5 points");
  await press(player, "look");
  await press(player, "wager:7");
  assert.match(await page.textContent("#log"), /White stakes 4; Black stakes 7/);
});

atTheBoard("real dice are entered by face or as a total, and a slip is taken back", async (player, page) => {
  await player.start({ variant: "chance", you: "both", realBoard: true, position: SKIRMISH });
  await page.click("#hint");
  assert.match(await page.textContent(".hint"), /On 1, 3 or 5, a pawn: h[34]\./);
  await press(player, "face-1");
  await player.turn(() => page.click("#undo"));
  await player.turn(() => page.keyboard.press("2"));
  await player.choose({ from: "e4", to: "d5" });
  for (const key of ["6", "1", "Backspace", "5"]) await page.keyboard.press(key);
  await press(player, "face-4");
  await page.fill(".total input", "14");
  await press(player, "total");
  assert.deepEqual((await player.ask("record")).events, ["dice:2", "e4d5", "total:15/14"]);
  assert.equal(await page.textContent("#task"), "Black's die");
});

atTheBoard("a real hand is entered for advice, or kept from the page", async (player, page) => {
  await player.start({ variant: "trickster", you: "both", realBoard: true, position: SKIRMISH });
  await press(player, "look");
  await player.click('[data-key="card:9"]');
  await press(player, "card:3");
  assert.equal(await page.locator(".chip.held").count(), 0);
  await press(player, "deal:?,?");
  await player.choose({ from: "e4", to: "d5" });
  await press(player, "look");
  assert.deepEqual(await page.locator(".hand b").allTextContents(), ["3", "9"]);
  await press(player, "card:top");
  await press(player, "card:4");
  // White's top card is played, so all may see the list, and it must not leave out the hand.
  assert.equal(await page.locator(".card-pad button:enabled").count(), 12);
  await press(player, "card:6");
  await press(player, "draw:?");
  assert.match(await page.textContent("#log"), /White wins, 6 to 4\. Black's queen on d5 is captured/);
});

atTheBoard("the lobby suggests a short, gentle game, whose guide fits a small phone", async (player, page) => {
  const fitsTheScreen = () => page.$eval("#guide", (guide) => guide.scrollHeight <= guide.clientHeight);
  for (const [game, goal] of [["trickster", /king/], ["chance", /Mate/], ["battle", /every enemy piece/]]) {
    await page.check(`[name=variant][value=${game}]`);
    await page.click("#lobby-rules");
    assert.match(await page.textContent("#guide-goal"), goal);
    assert.ok(await fitsTheScreen(), game);
    await page.click("text=Got it");
  }
  await player.reload();
  await player.turn(() => page.click("text=Start game"));
  assert.equal(await page.textContent("#far .level"), "level 3");
  assert.equal(await page.textContent("#in-force"), "Take the king to win");
  await page.click("#rules");
  assert.match(await page.textContent("#guide-goal"), /Take the enemy king/);
}, { screen: SMALL_PHONE });

atTheBoard("the engine offers a draw in a dead ending, and declines one when it is winning", async (player, page) => {
  await player.start({ variant: "battle", position: "qq6/8/8/8/8/8/8/6N1 w - - 0 1" });
  await player.turn(() => page.click("#draw"));
  assert.equal(await page.textContent(".notice"), "Astragal declines the draw.");
  // Bishops of unlike shades can never meet.
  await player.start({ variant: "battle", position: "8/8/3b4/8/8/3B4/8/8 b - - 0 1" });
  await press(player, "accept");
  assert.equal(await page.textContent("#detail"), "Drawn by agreement");
});
