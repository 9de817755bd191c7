// Draws a state of the game on the whole page. It asks the table nothing, so it can show any state.

import { Board } from "./board.js";
import { fill, find, other } from "./dom.js";
import { fitBoard } from "./fit.js";
import { isUsingKeys } from "./keys.js";
import { Muster } from "./muster.js";
import { showHouseRules, showLog, showPlayers, showWarbands } from "./panels.js";
import { showPrompt } from "./prompt.js";
import { showScene } from "./scene.js";
import { holdNewControls } from "./slips.js";

/** @import { Actions, Hint, Role, State } from "./types.js" */

/** @typedef {{paused: boolean, flipped: boolean, hint: Hint | null}} Extras What the table does not know. */

/** The controls that a new question gives the focus to. */
const ANSWERS = "#muster button:enabled, #choices [data-answers] button:enabled";

export class View {
  board = new Board((event) => this.#shown?.actions.act(event));
  #muster = new Muster((event) => this.#shown?.actions.act(event));
  /** @type {{state: State, extras: Extras, actions: Actions} | null} */
  #shown = null;
  /** The piece that a click would place. @type {Role | null} */
  #placing = null;

  /** Drops what was half chosen in another game. */
  forget() {
    this.#muster.forget();
  }

  /** @param {State} state @param {Extras} extras @param {Actions} actions */
  show(state, extras, actions) {
    const before = this.#shown;
    this.#shown = { state, extras, actions };
    const own = state.setup.you ?? "white";
    const below = extras.flipped ? other(own) : own;
    this.board.face(below === "black");
    showPlayers(state, below);

    const isNew = state !== before?.state;
    if (isNew) this.#showGame(state);
    if (extras.hint?.event && extras.hint !== before?.extras.hint) this.#showHint(state, extras.hint.event);
    this.#showPrompt();
    fitBoard();
    if (!isNew) return;
    if (isUsingKeys() && state.waiting === "you") this.#guideFocus();
    holdNewControls();
  }

  /** @param {State} state */
  #showGame(state) {
    const { phase, waiting, version, setup } = state;
    document.title = `${state.title} · Astragal`;
    Object.assign(document.body.dataset, { variant: setup.variant, phase, waiting, version });
    fill(find("title", HTMLElement), state.title);
    this.board.show(state);
    this.#muster.show(state);
    showHouseRules(state);
    showScene(state);
    showWarbands(state);
    showLog(state);
  }

  /** @param {State} state @param {string} event */
  #showHint(state, event) {
    this.board.hint(event);
    this.#muster.hint(event);
    this.#placing = state.options.find((option) => option.event === event)?.role ?? this.#placing;
  }

  #showPrompt() {
    if (!this.#shown) return;
    const { state, extras, actions } = this.#shown;
    const side = state.setup.you ?? state.asked;
    const reserve = side ? state.players[side].reserve : [];
    if (!this.#placing || !reserve.includes(this.#placing)) this.#placing = reserve.at(0) ?? null;
    if (state.phase === "deploy") this.board.place(this.#placing);
    const place = (/** @type {Role} */ role) => {
      this.#placing = role;
      this.#showPrompt();
    };
    showPrompt(state, { ...extras, placing: this.#placing }, { ...actions, place });
  }

  #guideFocus() {
    if (document.querySelector("dialog[open]")) return;
    const [answer, focused] = [document.querySelector(ANSWERS), document.activeElement];
    if (answer instanceof HTMLElement) answer.focus();
    else if (focused === document.body || focused?.matches(":disabled")) this.board.focus();
  }
}
