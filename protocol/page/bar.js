// The evaluation bar, which shows White's expected score.

import { ask } from "./api.js";
import { find, percent } from "./dom.js";
import { recall, remember } from "./memory.js";

/** @import { Advice, State } from "./types.js" */

export class Bar {
  #root = find("bar", HTMLElement);
  #wanted = find("bar-wanted", HTMLInputElement);
  /** The game that it follows. @type {State | null} */
  #state = null;
  #asking = false;

  constructor() {
    this.#wanted.checked = recall("browser", "bar") !== "false";
    this.#wanted.addEventListener("change", () => {
      remember("browser", "bar", this.#wanted.checked);
      this.forget();
      void this.#update();
    });
  }

  /** @param {number} white White's expected score. */
  show(white) {
    this.#root.style.setProperty("--white", percent(white));
    this.#root.title = `White's expected score: ${percent(white)}`;
    this.#root.ariaValueNow = this.#root.dataset.score = `${Math.round(white * 100)}`;
  }

  /** Shows no score until one is known. */
  forget() {
    this.#root.style.removeProperty("--white");
    for (const name of ["title", "aria-valuenow", "data-score"]) this.#root.removeAttribute(name);
  }

  /** @param {State | null} state Null leaves the bar to whoever calls `show`. */
  follow(state) {
    this.#state = state;
    void this.#update();
  }

  /** Brings the score up to date, with one request at a time. */
  async #update() {
    const state = this.#state;
    this.#root.classList.toggle("off", !this.#wanted.checked);
    if (!state) return;
    if (state.ending) return this.show(state.ending.winner ? Number(state.ending.winner === "white") : 0.5);
    if (!this.#wanted.checked || this.#asking || !this.#isDue(state)) return;
    this.#asking = true;
    // The bar is a comfort: should it fail, the next hint or move says why.
    /** @type {Advice | null} */
    const advice = await ask("bar", { version: state.version }).catch(() => null);
    this.#asking = false;
    if (this.#state !== state) return void this.#update();
    if (typeof advice?.white === "number") this.show(advice.white);
  }

  /** The bar rests while a person waits for the dice or the opponent, unless it is empty. @param {State} state */
  #isDue({ setup, waiting, phase, welcome }) {
    // The game behind the first lobby is not worth the network that the static site would fetch for it.
    if (welcome) return false;
    if (phase === "warband" || phase === "army") return false;
    return waiting === "you" || !this.#root.dataset.score || (setup.you === null && !setup.two_people);
  }
}
