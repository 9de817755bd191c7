// What the test files share: a browser, a test at the board, and a way to play.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { LAPTOP, Player, launchBrowser } from "./harness.js";

/** White's bishop can attack Black's queen, with e4d5. */
export const SKIRMISH = "4k3/7p/8/3q4/4B3/8/7P/4K3 w - - 0 1";

const browser = await launchBrowser();
after(() => browser.close());

/** A test with a board and a page of its own. With `site`, the board is the static site. */
export function atTheBoard(rule, play, { args = [], screen = LAPTOP, site = false } = {}) {
  test(rule, { timeout: 240_000 }, async (context) => {
    const player = await Player.sit(browser, ["--nodes", "300", ...args], screen, site);
    context.after(() => player.leave());
    await play(player, player.page);
    assert.deepEqual(player.errors, []);
  });
}

/** Attacks whenever it can, and else walks at the enemy, which brings any game to an end. */
export function boldest({ options, pieces, asked }) {
  const apart = (a, b) => Math.hypot(a.charCodeAt(0) - b.charCodeAt(0), a[1] - b[1]);
  const enemies = pieces.filter((piece) => piece.side !== asked);
  const gap = (square) => Math.min(9, ...enemies.map((enemy) => apart(square, enemy.square)));
  const zeal = ({ from, to, odds }) => (odds !== null ? 10 + odds : from ? gap(from) - gap(to) : 0);
  return options.reduce((best, option) => (zeal(option) > zeal(best) ? option : best));
}

/** Plays on to a result by the rules, and returns the phases in which the player chose. */
export async function playOut(player, state) {
  const chosen = new Set();
  while (!state.ending) {
    chosen.add(state.phase);
    state = await player.choose(boldest(state));
  }
  const { page } = player;
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const record = JSON.parse(readFileSync(await download.path(), "utf8"));
  const won = state.setup.you === "white" ? ["You win", "Black wins"] : ["White wins", "You win"];
  assert.equal(await page.textContent("#task"), { "1-0": won[0], "0-1": won[1], "1/2-1/2": "Drawn" }[record.result]);
  assert.equal(record.start, "startpos");
  assert.equal(await page.locator("#log li").count(), record.events.length);
  assert.equal(await page.locator("#board .figure").count(), state.pieces.length);
  return chosen;
}
