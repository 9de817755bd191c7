// Asks who is to play an opened game on, when its file does not tell.

import { ask } from "./api.js";
import { SIDE_NAMES, el, fill, find } from "./dom.js";

/** @import { Catalog, Side, State } from "./types.js" */

/** @param {State} state A game that has been opened. @param {Catalog} catalog @returns {Promise<State>} The same, ready to go on. */
export async function settleOpponent(state, catalog) {
  /** @type {string | null} */
  const doubt = await ask("doubt");
  if (doubt === null) return state;
  const { setup } = state;
  const sides = /** @type {Side[]} */ (["white", "black"]).filter((side) => side !== setup.you);
  const choice = (/** @type {string} */ name, /** @type {string[]} */ labels, /** @type {number} */ chosen) =>
    el("select", { id: `opponent-${name}` }, ...labels.map((label, value) => el("option", { value, selected: value === chosen }, label)));
  const seats = sides.map((side) => choice(side, catalog.engines, setup.engines[side]));
  const level = choice("level", Array.from({ length: 21 }, (_, number) => `${number}`), setup.level);
  fill(find("opponent-doubt", HTMLElement), doubt);
  fill(
    find("opponent-fields", HTMLElement),
    ...seats.map((seat, index) => el("label", { class: "field" }, `${SIDE_NAMES[sides[index]]}'s engine`, seat)),
    el("label", { class: "field" }, "Level, from gentle to full strength", level),
  );
  const dialog = find("opponent", HTMLDialogElement);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const engines = { ...setup.engines, ...Object.fromEntries(sides.map((side, index) => [side, Number(seats[index].value)])) };
  return ask("reseat", { ...setup, engines, level: Number(level.value) });
}
