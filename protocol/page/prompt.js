// Says what the game is waiting for, and offers the choices that are not made on the board.

import { cardBack, cardFace } from "./cards.js";
import { ROLE_NAMES, button, classes, el, find, pieceImage, refill, tally } from "./dom.js";
import { cardPad, reportForm } from "./report.js";

/** @import { Act, Actions, Deck, Handover, Hint, Role, Side, State } from "./types.js" */

/** @param {State} state @param {Deck} deck @param {Act} act @returns {HTMLElement} */
function hand(state, deck, act) {
  const offer = (/** @type {string} */ event, /** @type {HTMLElement} */ face) => {
    const disabled = !state.options.some((option) => option.event === event);
    return button({ class: "bare", "data-key": event, disabled }, () => act(event), face);
  };
  const held = deck.hand.map((number) => offer(`card:${number}`, cardFace(deck.cards[number - 1])));
  const left = `${deck.pile} ${deck.pile > 1 ? "cards" : "card"} left`;
  const top = deck.pile > 0 && offer("card:top", cardBack("Top of the pile", left));
  return el("div", { class: "hand", role: "group", "aria-label": "Your hand", "data-answers": true }, ...held, top);
}

/** The cards of a hand that the page was not told. @param {State} state @param {Deck} deck @param {Act} act */
function unknownHand({ options }, deck, act) {
  const isLegal = (/** @type {string} */ event) => options.some((option) => option.event === event);
  const numbers = deck.cards.map((card) => Number(card.number)).filter((number) => isLegal(`card:${number}`));
  const top = isLegal("card:top") && button({ "data-key": "card:top" }, () => act("card:top"), "Top of the pile");
  return el("div", { class: "report", "data-answers": true }, cardPad(deck, numbers, [], (n) => act(`card:${n}`)), top);
}

/** @param {State} state @param {Act} act @returns {HTMLElement} */
function stakes(state, act) {
  const coins = state.options.map(({ event }, stake) => {
    const attributes = { class: "coin", "data-key": event, "aria-label": `Stake ${stake}`, "aria-keyshortcuts": stake };
    return button(attributes, () => act(event), `${stake}`);
  });
  return el("div", { class: "stakes", "data-answers": true }, ...coins);
}

/**
 * @param {Side} side @param {Role[]} reserve @param {Role | null} placing @param {(role: Role) => void} place
 * @returns {HTMLElement}
 */
function tray(side, reserve, placing, place) {
  const tile = (/** @type {[Role, number]} */ [role, count]) => {
    const label = `${ROLE_NAMES[role]}, ${count} left`;
    return button(
      { class: "tile", "data-key": role, "aria-pressed": `${role === placing}`, "aria-label": label },
      () => place(role),
      pieceImage(side, role),
      el("span", { class: "points" }, `${count}`),
    );
  };
  return el("div", { class: "tray" }, ...tally(reserve).map(tile));
}

/** @param {Handover} handover @param {Actions} actions @returns {HTMLElement} */
function handoverButtons({ ready, skip }, { act, send }) {
  return el(
    "div",
    { class: "answers", "data-answers": true },
    skip !== null && button({ "data-key": skip }, () => act(skip), "Keep it secret"),
    button({ class: "primary", "data-key": "look" }, () => send("look"), ready),
  );
}

/** @param {State} state @param {Actions} actions @returns {HTMLElement | null} */
function notice({ notice, draw_offered }, { send }) {
  if (notice === null) return null;
  return el(
    "div",
    { class: "notice" },
    el("p", { role: "status" }, notice),
    draw_offered && button({ "data-key": "decline" }, () => send("decline"), "Decline"),
    draw_offered && button({ class: "primary", "data-key": "accept" }, () => send("accept"), "Accept"),
  );
}

/** The one small button beside the heading. @param {State} state @param {Actions} actions */
function aside({ delegable, peek }, { send }) {
  const offer = (/** @type {string} */ route, /** @type {string} */ label, /** @type {string} */ key) =>
    button({ "data-key": key }, () => send(route), label);
  if (delegable) return offer("delegate", "Let the engine do the set-up", "delegate");
  if (peek === "closed") return offer("look", "Show my cards", "peek");
  return peek === "open" && offer("look-away", "Hide my cards", "peek");
}

/** @param {State} state @param {Act} act @returns {HTMLElement | null} */
function cards(state, act) {
  const holder = state.setup.you ?? state.asked;
  const deck = holder && !state.ending && !state.handover && !state.report ? state.players[holder].deck : null;
  if (deck?.hidden) return state.phase === "card" && state.waiting === "you" ? unknownHand(state, deck, act) : null;
  return deck?.hand.length ? hand(state, deck, act) : null;
}

/**
 * @param {State} state
 * @param {{paused: boolean, placing: Role | null, hint: Hint | null}} page
 * @param {Actions & {place: (role: Role) => void}} actions
 */
export function showPrompt(state, { paused, placing, hint }, actions) {
  const { phase, ending, handover, report } = state;
  const side = state.setup.you ?? state.asked;
  const reserve = side && phase === "deploy" && !ending ? state.players[side].reserve : [];
  const root = find("prompt", HTMLElement);
  root.className = classes({ [ending ? "ended" : state.waiting]: true, lost: ending?.lost, handover });
  const { heading, detail } = paused && !ending ? { heading: "Paused", detail: "" } : state.prompt;
  find("task", HTMLElement).textContent = heading;
  find("detail", HTMLElement).textContent = detail;
  refill(find("aside", HTMLElement), aside(state, actions));
  refill(
    find("choices", HTMLElement),
    notice(state, actions),
    handover && handoverButtons(handover, actions),
    report && reportForm(state, report, actions.act),
    phase === "wager" && state.options.length > 0 && stakes(state, actions.act),
    cards(state, actions.act),
    side && reserve.length > 0 && tray(side, reserve, placing, actions.place),
    hint && el("p", { class: "hint", role: "status" }, hint.text),
    ending && el(
      "div",
      { class: "answers" },
      button({ "data-key": "review" }, actions.review, "Review the game"),
      button({ class: "primary", "data-key": "again" }, actions.newGame, "New game"),
    ),
  );
  if (hint?.event) root.querySelector(`[data-key="${CSS.escape(hint.event)}"]`)?.classList.add("hinted");
}
