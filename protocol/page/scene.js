// The latest throw or contest: the two pieces, the dice as they fall, the stakes and the cards.

import { cardFace } from "./cards.js";
import { SIDE_NAMES, classes, el, fill, find, pieceImage } from "./dom.js";

/** @import { Corner, Scene, State } from "./types.js" */

/** For each face, which cells of a three by three grid have a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {number} face Zero for a die that has yet to fall. @returns {HTMLElement} */
export function die(face) {
  const cells = [..."012345678"].map((cell) => el("i", { class: classes({ pip: PIPS[face].includes(cell) }) }));
  const label = face ? `${face}` : "not thrown yet";
  return el("span", { class: classes({ die: true, owed: !face }), role: "img", "aria-label": label }, ...cells);
}

/** @param {Corner} corner @param {Scene} scene @returns {HTMLElement} */
function drawCorner(corner, scene) {
  const lost = scene.winner !== null && scene.winner !== corner.side;
  return el(
    "div",
    { class: classes({ corner: true, [corner.side]: true, won: scene.winner === corner.side, lost }) },
    el(
      "div",
      { class: "fighter" },
      corner.role && pieceImage(corner.side, corner.role),
      el("span", { class: "note" }, corner.note ?? SIDE_NAMES[corner.side]),
      corner.value !== null && el("b", { class: "value" }, `${corner.value}`),
    ),
    el(
      "div",
      { class: classes({ throw: true, many: corner.dice.length > 3 }) },
      ...corner.dice.map(die),
      corner.stake !== null && el("span", { class: "coin", title: "The stake" }, `+${corner.stake}`),
      corner.card && cardFace(corner.card),
    ),
    corner.risk !== null && el("p", { class: "risk" }, corner.risk),
  );
}

/** What is on show, so that the dice fall only once. */
let shown = "";

/** @param {State} state */
export function showScene({ scene, step }) {
  const root = find("scene", HTMLElement);
  root.hidden = !scene;
  root.classList.toggle("past", scene !== null && scene.step < step);
  const key = JSON.stringify(scene);
  if (key === shown) return;
  shown = key;
  if (!scene) return;
  fill(
    root,
    el("h2", {}, scene.title),
    el("div", { class: "corners" }, ...scene.corners.map((corner) => drawCorner(corner, scene))),
    scene.verdict !== null && el("p", { class: "verdict" }, scene.verdict),
  );
}
