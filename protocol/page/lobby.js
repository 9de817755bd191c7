// The dialog that starts a game: the game, the players, the level, the dice and the house rules.

import { messageOf } from "./api.js";
import { el, fill, find, pieceImage } from "./dom.js";
import { openGuide } from "./guide.js";
import { die } from "./scene.js";

/** @import { Catalog, HouseRule, Setup, State } from "./types.js" */

/**
 * Each house rule's label and those of its values. A rule that is not here shows its own summary.
 * @type {Record<string, [string, Record<string, string | undefined>?] | undefined>}
 */
const LABELS = {
  DrawClock: ["Draw after so many quiet turns (0 for never)"],
  Wagers: ["Stakes", { sealed: "are sealed", "attacker-first": "are said aloud, attacker first" }],
  FailedAttack: ["A losing attacker", { captured: "is captured", retreats: "goes back" }],
  BattleGoal: ["To win, take", { all: "every piece", king: "the king" }],
  Ceilings: ["Ceilings and prices of P, N, B, R, Q, K"],
  Warbands: ["Warband sheets: all, some by name, or blank for the classic three and yours"],
  OpenHands: ["Hands", { false: "are hidden", true: "lie face up" }],
};

/** The value of the card that stands for Battle Chess with the king as its goal. */
const SHORT_GAME = "battle-king";

/** What the levels from each number up are like. @type {[number, string][]} */
const LEVEL_NAMES = [[20, "full strength"], [15, "strong"], [10, "tough"], [5, "steady"], [0, "gentle"]];

/** @param {HouseRule} rule @returns {HTMLElement} */
function ruleField({ name, summary, values, variants }) {
  const [label, valueLabels] = LABELS[name] ?? [summary];
  const options = values.map((value) => el("option", { value }, valueLabels?.[value] ?? value));
  const field = values.length ? el("select", { name }, ...options) : el("input", { name, autocomplete: "off" });
  return el("label", { class: "field", "data-variants": variants.join(" ") }, label, field);
}

export class Lobby {
  #dialog = find("lobby", HTMLDialogElement);
  #form = find("lobby-form", HTMLFormElement);
  #error = find("lobby-error", HTMLElement);
  #catalog;
  #opened = false;

  /** @param {Catalog} catalog @param {(setup: Setup) => Promise<boolean>} start Says whether it did. */
  constructor(catalog, start) {
    this.#catalog = catalog;
    fill(find("house-rules", HTMLElement), ...catalog.rules.map(ruleField));
    for (const side of ["white", "black"]) {
      const options = catalog.engines.map((name, value) => el("option", { value }, name));
      fill(find(`${side}-engine`, HTMLElement), ...options);
    }
    // A variant that has no illustrated card on the page is offered by its title.
    for (const { name, title } of catalog.variants.filter(({ name }) => !document.getElementById(`art-${name}`))) {
      const choice = el("input", { type: "radio", name: "variant", value: name });
      find("games", HTMLElement).append(el("label", {}, choice, el("b", {}, title)));
    }
    const coin = el("span", { class: "coin" }, "+2");
    const card = el("span", { class: "card trick" }, el("b", {}, "9"));
    fill(find(`art-${SHORT_GAME}`, HTMLElement), pieceImage("white", "K"), die(5));
    fill(find("art-battle", HTMLElement), pieceImage("white", "Q"), die(6), coin);
    fill(find("art-chance", HTMLElement), pieceImage("white", "P"), die(3), die(5));
    fill(find("art-trickster", HTMLElement), pieceImage("white", "N"), card);
    fill(find("art-chess", HTMLElement), pieceImage("white", "K"), pieceImage("white", "R"));

    this.#form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "variant") this.#followCard();
      this.#adapt();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.attempt(async () => (await start(this.#read())) && this.close());
    });
    find("lobby-rules", HTMLElement).addEventListener("click", () => openGuide(this.#read()));
    find("lobby-cancel", HTMLElement).addEventListener("click", () => this.close());
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** @param {State} state The game whose settings are offered. @param {string} position Where it is to start. */
  open({ setup, welcome, house_rules }, position = "") {
    const { variant, rules, you, two_people, engines, names, real_board } = setup;
    const level = welcome ? this.#catalog.first_level : setup.level;
    const players = two_people ? "both" : (you ?? "watch");
    const named = { "white-name": names.white, "black-name": names.black };
    const values = { ...rules, ...engines, ...named, variant, you: players, level, position };
    if (position) this.#form.querySelector("details")?.setAttribute("open", "");
    for (const [name, value] of Object.entries(values)) this.#field(name).value = `${value}`;
    this.#field("real-board").checked = real_board;
    if (welcome && variant === "battle" && !house_rules.length) this.#field("BattleGoal").value = "king";
    // Every sheet is offered, unless the players have chosen otherwise or an engine may know only three.
    const hasChosen = this.#opened && variant === "trickster";
    if (!hasChosen && this.#catalog.engines.length < 2) this.#field("Warbands").value ||= "all";
    this.#opened = true;
    fill(this.#error);
    this.#adapt();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  /** Runs a command, and shows in the lobby what went wrong with it. @param {() => Promise<unknown>} command */
  attempt(command) {
    fill(this.#error);
    command().catch((error) => fill(this.#error, messageOf(error)));
  }

  /** @param {string} name @returns {HTMLInputElement} */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @returns {string} */
  #variant() {
    const card = this.#field("variant").value;
    return card === SHORT_GAME ? "battle" : card;
  }

  /** The two cards of Battle Chess differ by a house rule. */
  #followCard() {
    if (this.#variant() !== "battle") return;
    this.#field("BattleGoal").value = this.#field("variant").value === SHORT_GAME ? "king" : "all";
  }

  /** Shows only the fields that matter to the chosen game and players. */
  #adapt() {
    const [variant, you, level] = [this.#variant(), this.#field("you").value, this.#field("level").value];
    if (variant === "battle") this.#field("variant").value = this.#field("BattleGoal").value === "king" ? SHORT_GAME : variant;
    for (const label of this.#form.querySelectorAll("label")) {
      const { variants, players, seat } = label.dataset;
      const allows = (/** @type {string | undefined} */ list, /** @type {string} */ word) => list?.split(" ").includes(word) ?? true;
      label.hidden = !allows(variants, variant) || !allows(players, you) || (seat !== undefined && this.#catalog.engines.length < 2);
    }
    fill(find("level-shown", HTMLElement), level);
    fill(find("level-name", HTMLElement), LEVEL_NAMES.find(([least]) => Number(level) >= least)?.[1] ?? "");
  }

  /** @returns {Setup} */
  #read() {
    const value = (/** @type {string} */ name) => this.#field(name).value;
    const [you, realBoard] = [value("you"), this.#field("real-board")];
    return {
      variant: this.#variant(),
      rules: Object.fromEntries(this.#catalog.rules.map(({ name }) => [name, value(name)])),
      you: you === "white" || you === "black" ? you : null,
      two_people: you === "both",
      names: { white: value("white-name"), black: value("black-name") },
      real_board: realBoard.checked && !realBoard.closest("[hidden]"),
      engines: { white: Number(value("white")), black: Number(value("black")) },
      level: Number(value("level")),
      position: value("position"),
    };
  }
}
