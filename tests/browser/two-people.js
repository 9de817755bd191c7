// A whole game of Trickster's Chess between two people, watched for secrets after every click.

import assert from "node:assert/strict";
import { boldest } from "./suite.js";

const NAMES = { white: "Ann", black: "Ben" };

/** Fails if the page was sent, or shows, a card of anybody's but the holder of the device. */
async function assertOnlySeenBy(holder, player, state) {
  const { page } = player;
  for (const [side, row] of [["white", "#near"], ["black", "#far"]]) {
    const { hand, pile } = state.players[side].deck;
    // With the pile gone, the burnt cards tell everybody what is left.
    if (side === holder || pile === 0) continue;
    assert.deepEqual(hand, []);
    assert.equal(await page.locator(`${row} .chip.held`).count(), 0);
    if (!holder) assert.equal(await page.locator(".hand").count(), 0);
  }
  assert.doesNotMatch(JSON.stringify(state.log), /is dealt \d+( and \d+)?[.;]|draws \d/);
}

/** Passes the device to the side that is asked. Until it has arrived, nothing may be on offer. */
async function pass(player, state) {
  assert.equal(await player.page.textContent("#task"), `Pass to ${NAMES[state.asked]}`);
  assert.deepEqual([state.options, state.shop?.draft ?? null], [[], null]);
  assert.equal(await player.page.textContent("#muster"), "");
  await assertOnlySeenBy(null, player, state);
  const passed = await player.turn(() => player.click("[data-key=look]"));
  await assertOnlySeenBy(state.asked, player, passed);
  return passed;
}

/** Has both sides make a sealed choice. The first must leave no trace until the second is in. */
async function sealBoth(player, state, choose) {
  const outline = ({ log, scene, players, pieces }) => ({ log, scene, players, pieces });
  const halfway = await choose(await pass(player, state));
  assert.notEqual(halfway.asked, state.asked);
  assert.deepEqual(outline(halfway), outline(state));
  assert.equal((await player.ask("record")).events.length, state.step);
  return choose(await pass(player, halfway));
}

/** Plays from the lobby to a result, and returns the last state. */
export async function playWithoutPeeking(player) {
  const { page } = player;
  const seal = () => player.turn(() => player.click("[data-key=done]"));
  let state = await player.start({ variant: "trickster", you: "both", names: NAMES });

  state = await sealBoth(player, state, async ({ asked }) => {
    assert.match(await page.textContent("#muster footer"), /0 of 6/);
    assert.equal(await page.getAttribute("#muster .tabs [aria-pressed=true]", "data-key"), "sheet-barbican");
    await player.click(`[data-key=sheet-${asked === "white" ? "ember" : "iron"}]`);
    for (const card of [1, 3, 5, 7, 9, 12]) await player.click(`[data-key=card-${card}]`);
    return seal();
  });
  assert.match(await page.textContent("#log"), /White takes Ember Host.*Black takes Iron Guard/);

  state = await sealBoth(player, state, async () => {
    assert.match(await page.textContent("#muster footer"), /89 of 89/);
    for (const role of "PPPPPPPPNNBB") await player.click(`[data-key=drop-${role}]`);
    return seal();
  });

  let tricks = 0;
  while (!state.ending) {
    if (state.phase === "card") {
      tricks += 1;
      state = await sealBoth(player, state, (seen) => {
        assert.equal(seen.players[seen.asked].deck.hand.length, 2);
        return player.choose(seen.options[0]);
      });
    } else {
      await assertOnlySeenBy(null, player, state);
      state = await player.choose(boldest(state));
    }
  }
  assert.ok(tricks > 0);
  assert.equal(await page.textContent("#task"), `${NAMES[state.ending.winner]} wins`);
  return state;
}
