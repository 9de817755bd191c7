// The game in play. The table holds it; this shows it, sends the players' choices, and sets the pace
// by asking for each throw and engine move in turn.

import { Gone, Stale, ask, messageOf } from "./api.js";
import { Bar } from "./bar.js";
import { fill, find } from "./dom.js";
import { recall, remember } from "./memory.js";
import { View } from "./view.js";

/** @import { Actions, Advice, Hint, State } from "./types.js" */

/** Milliseconds to look at what has just happened, at the usual pace. */
const PAUSES = { contest: 1700, throw: 900, move: 350, placement: 80 };

const control = (/** @type {string} */ id) => find(id, HTMLButtonElement);

/** @param {unknown} error Null clears it. */
export function complain(error) {
  find("fault", HTMLElement).hidden = error === null;
  fill(find("fault-text", HTMLElement), error !== null && messageOf(error));
  control("retry").hidden = error instanceof Gone;
  control("to-lobby").hidden = !(error instanceof Gone);
}

/** @param {State} state @returns {boolean} Whether two engines play. */
const isWatched = ({ setup }) => setup.you === null && !setup.two_people;

export class Play {
  view = new View();
  bar = new Bar();
  #pace = find("pace", HTMLSelectElement);
  #timer = 0;
  /** These three are the tab's own, and outlast a reload. */
  #paused = recall("tab", "paused") === "true";
  #flipped = recall("tab", "flipped") === "true";
  #savedVersion = recall("tab", "saved");
  /** @type {Hint | null} */
  #hint = null;
  /** While a study has the board, the game waits. */
  #suspended = false;
  /** @type {Actions} */
  #actions;

  /** @param {State} state @param {() => void} newGame @param {() => void} review */
  constructor(state, newGame, review) {
    this.state = state;
    this.#paused &&= isWatched(state);
    this.#actions = {
      act: (event) => void this.send("act", { event }),
      send: (route) => void this.send(route),
      newGame,
      review,
    };
    this.#pace.value = recall("browser", "pace") ?? this.#pace.value;
    this.#pace.addEventListener("change", () => remember("browser", "pace", this.#pace.value));
  }

  /** Whether a new game would lose moves that are in no file. */
  get isUnsaved() {
    const { changed, ending, undoable, version } = this.state;
    return changed && undoable && !ending && this.#savedVersion !== `${version}`;
  }

  get isBlackBelow() {
    return (this.state.setup.you === "black") !== this.#flipped;
  }

  suspend() {
    this.#suspended = true;
    clearTimeout(this.#timer);
    this.bar.follow(null);
    complain(null);
  }

  resume() {
    this.#suspended = false;
    this.bar.forget();
    this.show(this.state);
  }

  markSaved() {
    this.#savedVersion = remember("tab", "saved", this.state.version);
  }

  /** Runs a command, and shows what went wrong with it. @param {() => unknown} command */
  attempt(command) {
    (async () => command())().catch((error) => (error instanceof Stale ? this.#catchUp() : complain(error)));
  }

  /** Changes the game. @param {string} route @param {object} [details] */
  async send(route, details = {}) {
    try {
      /** @type {State} */
      const next = await ask(route, { version: this.state.version, ...details });
      if (next.version > this.state.version) this.show(next);
    } catch (error) {
      if (error instanceof Stale) await this.#catchUp();
      else complain(error);
    }
  }

  /** Another tab, or a click made while an engine thought, has changed the game. */
  async #catchUp() {
    await ask("state").then((now) => now.version !== this.state.version && this.show(now), complain);
  }

  /** Shows a game that has just been started or opened. @param {State} first */
  begin(first) {
    this.#suspended = false;
    this.#setPaused(false);
    this.#setFlipped(false);
    this.#savedVersion = remember("tab", "saved", "");
    this.bar.forget();
    this.view.forget();
    this.show(first);
  }

  /** @param {State} state */
  show(state) {
    this.state = state;
    this.#hint = null;
    complain(null);
    if (this.#suspended) return;
    this.#draw();
    this.#proceed();
    this.bar.follow(state);
  }

  async askHint() {
    const button = control("hint");
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      /** @type {Advice} */
      const { version, hint } = await ask("hint", { version: this.state.version });
      if (version !== this.state.version || this.#suspended) return;
      this.#hint = hint;
      this.#draw();
    } finally {
      button.ariaBusy = null;
    }
  }

  undo() {
    this.#setPaused(isWatched(this.state));
    return this.send("undo");
  }

  flip() {
    this.#setFlipped(!this.#flipped);
    this.#draw();
  }

  togglePause() {
    this.#setPaused(!this.#paused);
    this.#draw();
    this.#proceed();
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    remember("tab", "paused", (this.#paused = paused));
  }

  /** @param {boolean} flipped */
  #setFlipped(flipped) {
    remember("tab", "flipped", (this.#flipped = flipped));
  }

  #draw() {
    const { state } = this;
    const watched = isWatched(state);
    const over = state.ending !== null;
    for (const id of ["hint", "draw", "resign"]) control(id).hidden = watched;
    control("hint").disabled = state.waiting !== "you" || state.handover !== null;
    control("draw").disabled = !state.may_offer_draw;
    control("resign").disabled = control("pause").disabled = over;
    control("undo").disabled = !state.undoable;
    control("pause").hidden = !watched;
    control("pause").textContent = this.#paused ? "Resume" : "Pause";
    this.view.show(state, { paused: this.#paused, flipped: this.#flipped, hint: this.#hint }, this.#actions);
  }

  /** Asks for the next throw or engine move, once the last has had its time on show. */
  #proceed() {
    const { state } = this;
    clearTimeout(this.#timer);
    if (this.#paused || state.welcome || state.waiting === "you" || state.ending) return;
    const fresh = state.scene?.step === state.step ? state.scene : null;
    const quiet = state.phase === "deploy" ? PAUSES.placement : PAUSES.move;
    const pause = fresh ? (fresh.winner ? PAUSES.contest : PAUSES.throw) : quiet;
    this.#timer = setTimeout(() => void this.send("step"), pause * Number(this.#pace.value));
  }
}
