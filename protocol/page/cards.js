// Trickster's cards: faces, backs, the row that shows what is burnt, and the list of abilities.

import { SIDE_NAMES, classes, el } from "./dom.js";

/** @import { Card, Deck, Side } from "./types.js" */

/** @param {Card} card @returns {string} */
function summary(card) {
  const ability = card.name !== null && `${card.name}: ${card.ability}`;
  return [card.pick, ability, card.text, card.spent && "spent", card.burnt && "burnt"].filter(Boolean).join(" · ");
}

/** @param {Card} card @returns {HTMLElement} */
export function cardFace(card) {
  const style = classes({ card: true, trick: card.name !== null, standing: card.number === null, spent: card.spent });
  return el(
    "span",
    { class: style, title: summary(card) },
    el("b", {}, card.pick),
    card.name !== null && el("span", { class: "card-name" }, card.name),
    card.name !== null && el("span", { class: "card-text" }, card.spent ? "Spent." : card.ability),
    card.text !== null && el("i", { class: "card-text flavour" }, card.text),
  );
}

/** @param {string} name @param {string} text @returns {HTMLElement} */
export function cardBack(name, text) {
  return el("span", { class: "card back" }, el("span", { class: "card-name" }, name), el("span", { class: "card-text" }, text));
}

/** @param {Deck} deck @returns {HTMLElement} The hand, the pile, and all cards and modifiers in small. */
export function deckRow(deck) {
  const chip = (/** @type {Card} */ card) => {
    const { burnt, spent } = card;
    const held = deck.hand.some((number) => number === card.number);
    const style = classes({ chip: true, trick: card.name !== null && !spent, standing: card.number === null, burnt, held });
    const label = summary(card) + (held ? " · in hand" : "");
    return el("span", { class: style, role: "img", title: label, "aria-label": label }, card.pick);
  };
  const hidden = Array.from({ length: deck.hidden }, () =>
    el("span", { class: "chip back", title: "A hidden card in hand" }, "?"));
  const pile = el("span", { class: "pile" }, `pile ${deck.pile}`);
  return el("div", { class: "deck" }, ...hidden, pile, ...deck.cards.map(chip), ...deck.modifiers.map(chip));
}

/** @param {Side} side @param {Deck} deck @returns {HTMLElement} */
export function abilityList(side, deck) {
  const item = (/** @type {Card} */ card) =>
    el(
      "li",
      { class: classes({ gone: card.spent || card.burnt }) },
      el("span", { class: classes({ chip: true, trick: true, standing: card.number === null }) }, card.pick),
      el("span", {}, el("b", {}, `${card.name} `), card.ability, card.spent && " Spent.",
        card.text !== null && el("i", { class: "flavour" }, ` ${card.text}`)),
    );
  return el(
    "section",
    {},
    el("h3", {}, `${SIDE_NAMES[side]}: ${deck.title ?? "a plain deck"}`),
    el("ul", {}, ...deck.cards.filter((card) => card.name !== null).map(item), ...deck.modifiers.map(item)),
  );
}
