// What the test files share: a browser, a test at the board, and a way to play.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, Player, launchBrowser } from "./harness.js";

/** White's bishop can attack Black's queen, with e4d5. */
export const SKIRMISH = "4k3/7p/8/3q4/4B3/8/7P/4K3 w - - 0 1";

const browser = await launchBrowser();
after(() => browser.close());

/** A test with a board and a page of its own. */
export function atTheBoard(rule, play, { args = [], screen = LAPTOP } = {}) {
  test(rule, { timeout: 240_000 }, async (context) => {
    const player = await Player.sit(browser, ["--nodes", "300", ...args], screen);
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
