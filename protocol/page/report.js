// At a real board: the forms in which the players say which dice and cards fell.

import { button, classes, el, refill } from "./dom.js";
import { die } from "./scene.js";

/** @import { Act, CardsReport, Deck, DiceReport, State } from "./types.js" */

const FACES = [1, 2, 3, 4, 5, 6];

/**
 * A deck's twelve cards as buttons.
 * @param {Deck} deck @param {number[]} possible @param {number[]} picked @param {(number: number) => void} pick
 * @returns {HTMLElement}
 */
export function cardPad(deck, possible, picked, pick) {
  const keys = deck.cards.map(({ number, name }) => {
    const card = Number(number);
    const attributes = {
      class: classes({ trick: name !== null }),
      title: name,
      disabled: !possible.includes(card),
      "aria-pressed": picked.length > 0 && `${picked.includes(card)}`,
      "data-key": `card:${card}`,
    };
    return button(attributes, () => pick(card), `${card}`);
  });
  return el("div", { class: "card-pad" }, ...keys);
}

/** @param {[number, number]} range @param {Act} act @returns {HTMLElement} */
function totalField([min, max], act) {
  const label = `Total, from ${min} to ${max}`;
  const field = el("input", { type: "number", min, max, required: true, placeholder: "Total", "aria-label": label });
  const form = el("form", { class: "total" }, field, el("button", { "data-key": "total" }, "Enter"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(`total:${field.valueAsNumber}`);
  });
  return form;
}

/** @param {HTMLElement} root @param {DiceReport} report @param {number[]} faces Those entered. @param {Act} act */
function drawDice(root, { dice, totals }, faces, act) {
  const tray = el("div", { class: classes({ throw: true, many: dice > 3 }) });
  const showFaces = () => {
    const slot = (/** @type {number} */ index) => die(faces[index] ?? 0);
    const back = { "aria-label": "Take back a die", "aria-keyshortcuts": "BACKSPACE", "data-key": "back" };
    refill(tray, ...Array.from({ length: dice }, (_, index) => slot(index)), button(back, () => change(faces.pop()), "⌫"));
  };
  const change = (/** @type {unknown} */ changed) => {
    if (faces.length === dice) act(`dice:${faces.splice(0).join("")}`);
    else if (changed) showFaces();
  };
  const key = (/** @type {number} */ face) =>
    button({ class: "bare", "data-key": `face-${face}`, "aria-keyshortcuts": face }, () => change(faces.push(face)), die(face));
  showFaces();
  root.append(
    el("div", { class: "faces" }, ...FACES.map(key)),
    el(
      "div",
      { class: "answers" },
      dice > 1 && tray,
      totals && totalField(totals, act),
      button({ "data-key": "dice:auto" }, () => act("dice:auto"), "Throw for me"),
    ),
  );
}

/** @param {HTMLElement} root @param {CardsReport} report @param {Deck} deck @param {number[]} picked @param {Act} act */
function drawCards(root, report, deck, picked, act) {
  const { event, count, cards, skip } = report;
  const pick = (/** @type {number} */ card) => {
    if (picked.includes(card)) picked.splice(picked.indexOf(card), 1);
    else picked.push(card);
    if (picked.length === count) act(`${event}:${picked.splice(0)}`);
    else drawCards(root, report, deck, picked, act);
  };
  const hide = skip !== null && button({ "data-key": skip }, () => act(skip), "Keep it secret");
  refill(root, cardPad(deck, cards, picked, pick), hide);
}

/** What has been entered for a report, which a hint or a turn of the board must not wipe out. */
const entered = /** @type {WeakMap<object, number[]>} */ (new WeakMap());

/** @param {State} state @param {DiceReport | CardsReport} report @param {Act} act @returns {HTMLElement} */
export function reportForm({ asked, players }, report, act) {
  const root = el("div", { class: `report ${asked}`, "data-answers": true });
  const numbers = entered.get(report) ?? [];
  entered.set(report, numbers);
  const deck = asked && players[asked].deck;
  if ("dice" in report) drawDice(root, report, numbers, act);
  else if (deck) drawCards(root, report, deck, numbers, act);
  return root;
}
