// Trickster's two sealed set-up choices, which take the empty board's place: warband and army.

import { cardFace } from "./cards.js";
import { ROLE_NAMES, button, classes, el, find, pieceImage, refill } from "./dom.js";

/** @import { Act, Price, Shop, Side, State } from "./types.js" */

export class Muster {
  #root = find("muster", HTMLElement);
  #act;
  /** @type {State | null} */
  #state = null;
  /** Whose choices these are. @type {Side | null} */
  #owner = null;
  #sheet = "";
  /** What is picked on each sheet that has been looked at. @type {Map<string, Set<string>>} */
  #picks = new Map();
  /** A letter for each piece, in any order; blank for the standard army. */
  #army = "";

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
  }

  forget() {
    this.#owner = null;
    this.#sheet = this.#army = "";
    this.#picks.clear();
  }

  /** @param {State} state */
  show(state) {
    const owner = state.shop && !state.handover ? state.asked : null;
    const isReturning = owner !== this.#owner || state.phase !== this.#state?.phase;
    // Where two people share the page, it must hold nothing of the one who has passed it on.
    if (isReturning && state.setup.two_people) this.forget();
    // A long form is sealed far down the page, and the next question is at the top.
    if (isReturning && this.#owner) scrollTo(0, 0);
    this.#state = state;
    this.#owner = owner;
    if (isReturning && state.shop?.draft) this.#fillIn(state.shop.draft);
    this.#draw();
  }

  /** @param {string} event */
  hint(event) {
    this.#fillIn(event);
    this.#draw();
  }

  /** @param {string} event */
  #fillIn(event) {
    const [kind, choice, picks] = event.split(":");
    if (kind === "army") this.#army = choice;
    if (kind === "warband" && picks) {
      this.#sheet = choice;
      this.#picks.set(choice, new Set(picks.split(",")));
    }
  }

  #draw() {
    const [state, side] = [this.#state, this.#owner];
    const shop = side && state?.shop;
    this.#root.hidden = !shop;
    if (!shop) return refill(this.#root);
    this.#army ||= shop.prices.map((line) => line.role.repeat(line.standard)).join("");
    refill(this.#root, ...(state.phase === "army" ? this.#armyForm(shop, side) : this.#warbandForm(shop)));
  }

  /** @param {() => void} change @returns {() => void} */
  #then(change) {
    return () => {
      change();
      this.#draw();
    };
  }

  /** @param {Shop} shop @returns {HTMLElement[]} */
  #warbandForm({ sheets, picks }) {
    const sheet = sheets.find((one) => one.name === this.#sheet) ?? sheets[0];
    const picked = this.#picks.get(sheet.name) ?? new Set();
    this.#picks.set(sheet.name, picked);
    const tabs = sheets.map(({ name, title }) => {
      const open = this.#then(() => (this.#sheet = name));
      return button({ "data-key": `sheet-${name}`, "aria-pressed": `${name === sheet.name}` }, open, title);
    });
    const cards = sheet.cards.map((card) => {
      const toggle = () => picked.delete(card.pick) || (picked.size < picks && picked.add(card.pick));
      const pressed = `${picked.has(card.pick)}`;
      const attributes = { class: "bare", "data-key": `card-${card.pick}`, "aria-pressed": pressed };
      return button(attributes, this.#then(toggle), cardFace(card));
    });
    const event = `warband:${sheet.name}:${[...picked]}`;
    const disabled = picked.size < picks;
    return [
      el("div", { class: "tabs" }, ...tabs),
      el("p", { class: "about" }, sheet.about),
      el("div", { class: "sheet" }, ...cards),
      el(
        "footer",
        {},
        el("span", { role: "status" }, `${picked.size} of ${picks} chosen`),
        button({ "data-key": "plain" }, () => this.#act("warband:-"), "Plain deck"),
        button({ class: "primary", "data-key": "done", disabled }, () => this.#act(event), "Seal warband"),
      ),
    ];
  }

  /** @param {Shop} shop @param {Side} side @returns {HTMLElement[]} */
  #armyForm({ prices, budget, most_pieces }, side) {
    const count = (/** @type {Price} */ line) => this.#army.split(line.role).length - 1;
    const cost = (/** @type {Price} */ line, copies = count(line)) => copies * line.price + line.taxes[copies];
    const total = prices.reduce((sum, line) => sum + cost(line), 0);
    const tax = prices.reduce((sum, line) => sum + line.taxes[count(line)], 0);
    const row = (/** @type {Price} */ line) => {
      const { role } = line;
      const [copies, name, fixed] = [count(line), ROLE_NAMES[role], role === "K"];
      const stepper = (/** @type {string} */ sign, /** @type {string} */ verb, /** @type {string} */ army) => {
        // A button that was truly disabled at its limit would drop the keyboard's focus.
        const atLimit = army === this.#army || army.length > most_pieces;
        const names = { "data-key": `${verb}-${role}`, "aria-label": `${verb} a ${name}` };
        const attributes = { class: "step", ...names, disabled: fixed, "aria-disabled": atLimit && "true" };
        return button(attributes, this.#then(() => atLimit || (this.#army = army)), sign);
      };
      const taxed = line.taxes[copies];
      return el(
        "div",
        { class: "recruit" },
        el("span", { class: "tile" }, pieceImage(side, role)),
        el("span", { class: "kind" }, el("b", {}, name),
          el("small", {}, fixed ? "always one" : `one more: ${cost(line, copies + 1) - cost(line)}`)),
        stepper("−", "drop", this.#army.replace(role, "")),
        el("b", { class: "count" }, `${copies}`),
        stepper("+", "add", this.#army + role),
        el("span", { class: "cost" }, `${cost(line)}`, taxed > 0 && el("small", {}, `with ${taxed} tax`)),
      );
    };
    const over = total > budget;
    const event = `army:${prices.map((line) => line.role.repeat(count(line))).join("")}`;
    const sum = `${total} of ${budget} spent${tax ? `, ${tax} of it overflow tax` : ""}`;
    return [
      el("div", { class: "recruits" }, ...prices.map(row)),
      el("progress", { class: classes({ over }), max: budget, value: total, "aria-label": "Budget spent" }),
      el(
        "footer",
        {},
        el("span", { class: classes({ over }), role: "status" }, over ? `${sum}: ${total - budget} too much` : sum),
        button({ class: "primary", "data-key": "done", disabled: over }, () => this.#act(event), "Seal army"),
      ),
    ];
  }
}
