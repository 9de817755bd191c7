// What lies around the board: the two players, the log, the warbands and the house rules.

import { abilityList, deckRow } from "./cards.js";
import { ROLE_NAMES, SIDE_NAMES, classes, el, fill, find, other, pieceImage, tally } from "./dom.js";

/** @import { Entry, Side, State } from "./types.js" */

/** The draw clock is shown once it has this few turns to run. */
const CLOCK_WARNING = 40;

/** @param {HTMLElement} root @param {State} state @param {Side} side */
function showPlayer(root, state, side) {
  const { name, taken, reserve, deck } = state.players[side];
  const [roles, owner, caption] = reserve.length ? [reserve, side, "To place"] : [taken, other(side), "Taken"];
  const isEngine = !state.setup.two_people && state.setup.you !== side;
  const counts = tally(roles);
  const pieces = counts.flatMap(([role, count]) => [pieceImage(owner, role), count > 1 && `${count}`]);
  const label = `${caption}: ${counts.map(([role, count]) => `${ROLE_NAMES[role]} ×${count}`).join(", ")}`;
  root.className = classes({ player: true, [side]: true, active: !state.ending && (state.asked ?? state.turn) === side });
  fill(
    root,
    el("span", { class: "seal", role: "img", "aria-label": SIDE_NAMES[side] }),
    el("b", { class: "name" }, name),
    isEngine && !state.ending && el("small", { class: "level" }, `level ${state.setup.level}`),
    pieces.length > 0 && el("span", { class: "taken", role: "img", title: label, "aria-label": label }, ...pieces),
    deck && deck.hidden + deck.hand.length > 0 && deckRow(deck),
  );
}

/** @param {State} state @param {Side} below */
export function showPlayers(state, below) {
  showPlayer(find("far", HTMLElement), state, other(below));
  showPlayer(find("near", HTMLElement), state, below);
  find("bar", HTMLElement).classList.toggle("flipped", below === "black");
}

/** Brings the log's latest line into view, or the one at which a study stands. */
export function scrollLog() {
  const log = find("log", HTMLElement);
  const current = log.querySelector("[aria-current]");
  const middle = current instanceof HTMLElement ? current.offsetTop - log.offsetTop - log.clientHeight / 2 : 0;
  log.scrollTop = document.body.classList.contains("studying") ? middle : log.scrollHeight;
}

// The log gives up room to whatever is above it.
new ResizeObserver(scrollLog).observe(find("log", HTMLElement));

/** The entries on show. @type {Entry[]} */
let logged = [];

/** Adds only what is new, so that a screen reader says only that. @param {State} state */
export function showLog({ log, clock, setup, ending }) {
  const root = find("log", HTMLElement);
  const differs = logged.findIndex((entry, index) => entry.text !== log[index]?.text);
  const kept = differs < 0 ? logged.length : differs;
  while (root.children.length > kept) root.lastElementChild?.remove();
  for (const { move, side, text } of log.slice(kept)) {
    const number = el("span", { class: "number" }, side && `${move}${side === "white" ? "." : "…"}`);
    root.append(el("li", { class: side ?? "aside" }, number, el("span", {}, text)));
  }
  if (log.length !== kept) root.scrollTop = root.scrollHeight;
  logged = log;

  const left = Number(setup.rules.DrawClock) - clock;
  const near = !ending && clock > 0 && left > 0 && left <= CLOCK_WARNING && setup.variant !== "chess";
  find("clock", HTMLElement).textContent = near ? `Draw in ${left} quiet turn${left > 1 ? "s" : ""}` : "";
}

/** @param {"log" | "warbands"} name */
export function openTab(name) {
  for (const tab of ["log", "warbands"]) {
    find(tab, HTMLElement).hidden = tab !== name;
    find(`${tab}-tab`, HTMLElement).ariaPressed = `${tab === name}`;
  }
}

/** @param {State} state */
export function showWarbands({ players: { white, black }, phase }) {
  const root = find("warbands", HTMLElement);
  const lists = white.deck && black.deck && phase !== "warband"
    ? [abilityList("white", white.deck), abilityList("black", black.deck)]
    : [];
  fill(root, ...lists);
  find("warbands-tab", HTMLElement).hidden = !lists.length;
  if (!lists.length && !root.hidden) openTab("log");
}

/** @param {State} state */
export function showHouseRules({ house_rules }) {
  fill(find("in-force", HTMLElement), ...house_rules.map((rule) => el("li", {}, rule)));
}
