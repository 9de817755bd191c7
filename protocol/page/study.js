// The study: steps through a game, and lets other moves be tried from any point of it.
//
// It has the game only as a record, and the table gives out the record of a game in play without the
// cards that the viewer may not see. So nothing here, nor any link, can show one.

import { ask, request } from "./api.js";
import { Analysis } from "./analysis.js";
import { button, el, find, percent, refill } from "./dom.js";
import { editPosition } from "./editor.js";
import { offerLinks, takeLink } from "./links.js";
import { scrollLog } from "./panels.js";
import { Review } from "./review.js";
import { listenForSteps } from "./stepping.js";

/** @import { Lobby } from "./lobby.js" */
/** @import { Play } from "./play.js" */
/** @import { Entry, Line, Place, Way } from "./types.js" */

/**
 * @typedef {object} Branch The game as it was played, or a line tried in it.
 * @property {number} from How many of the game's own events it keeps.
 * @property {string[]} events All of its own.
 * @property {Entry[]} log
 * @property {string} link
 */

export class Study {
  /** The game that is studied; null while the game in play is on show. @type {string | null} */
  record = null;
  /** Whether that is the game in play. */
  isOwn = false;
  #play;
  #lobby;
  #analysis;
  #review;
  /** @type {Branch} */
  #game = { from: 0, events: [], log: [], link: "" };
  #branch = this.#game;
  /** The number of events played at the place on show, or soon to be. */
  #at = 0;
  /** The halves given towards the next event. @type {string[]} */
  #answers = [];
  /** @type {Place | null} */
  #place = null;
  /** Counts the requests, so that only the latest is shown. */
  #asked = 0;
  #flipped = false;
  #ways = el("div", { id: "ways", class: "answers" });

  /** @param {Play} play @param {Lobby} lobby */
  constructor(play, lobby) {
    this.#play = play;
    this.#lobby = lobby;
    this.#analysis = new Analysis(play, (choice) => this.#answer(choice));
    this.#review = new Review(play, (index) => this.#jump(index, this.#game), () => this.#markLog());
    find("prompt", HTMLElement).append(this.#ways);

    /** @type {Record<string, () => unknown>} */
    const commands = {
      study: () => this.openGame(),
      "step-first": () => this.#go(0),
      "step-back": () => this.#step(-1),
      "step-on": () => this.#step(1),
      "step-last": () => this.#go(Infinity),
      "step-out": () => this.#go(this.#branch.from, this.#game),
      "analysis-tab": () => this.#openTab("analysis"),
      "review-tab": () => this.#openTab("review"),
      "study-flip": () => this.#flip(),
      "study-edit": () => this.#edit(),
      "study-link": () => this.#place && offerLinks(`${this.#branch.link}&at=${this.#at}`, this.#place.position_link),
      "study-play": () => this.#offerGame(),
      "study-done": () => this.#finish(),
    };
    for (const [id, command] of Object.entries(commands)) {
      find(id, HTMLElement).addEventListener("click", () => play.attempt(command));
    }
    listenForSteps(() => this.record !== null, (to) => play.attempt(() => this.#follow(to)));
    window.addEventListener("hashchange", () => play.attempt(() => this.openLink()));
  }

  /** Studies the game in play. @param {number} at @param {"analysis" | "review"} tab */
  async openGame(at = Infinity, tab = "analysis") {
    this.#flipped = this.#play.isBlackBelow;
    await this.#open(await (await request("record")).text(), true, at, tab);
  }

  /** Studies what the page's address holds. @returns {Promise<boolean>} Whether it holds anything. */
  async openLink() {
    const link = takeLink();
    if (link) await this.#open(await (await request("read", { text: link.text })).text(), false, link.at);
    return link !== null;
  }

  /** Gives the board up, for a game to be shown on it. */
  leave() {
    if (this.record === null) return;
    this.record = null;
    this.#setPlace(null);
    this.#asked++;
    this.#analysis.stop();
    this.#review.forget();
    history.replaceState(null, "", location.pathname + location.search);
    this.#setMode(false);
    this.#markLog();
  }

  /** Goes back to the game in play, or to the lobby if there is none yet. */
  #finish() {
    this.leave();
    this.#play.resume();
    if (this.#play.state.welcome) this.#lobby.open(this.#play.state);
  }

  /** Offers a new game from the place on show. */
  #offerGame() {
    if (!this.#place) return;
    const { variant, rules } = this.#place.state.setup;
    const { state } = this.#play;
    this.#lobby.open({ ...state, welcome: false, setup: { ...state.setup, variant, rules } }, this.#place.turn_so_far);
  }

  /** @param {string} record @param {boolean} isOwn @param {number} at @param {"analysis" | "review"} tab */
  async #open(record, isOwn, at, tab = "analysis") {
    /** @type {Place} */
    const { state, events, game_link } = await ask("study", { record });
    this.#play.suspend();
    Object.assign(this, { record, isOwn });
    this.#game = { from: state.step, events, log: state.log, link: game_link };
    this.#setPlace(null);
    this.#play.bar.forget();
    this.#review.forget();
    this.#setMode(true);
    this.#openTab(tab);
    await this.#go(at, this.#game);
  }

  /** The tools that start from the place on show wait until there is one. @param {Place | null} place */
  #setPlace(place) {
    this.#place = place;
    for (const id of ["study-edit", "study-link", "study-play"]) find(id, HTMLButtonElement).disabled = place === null;
  }

  /** @param {boolean} studying */
  #setMode(studying) {
    document.body.classList.toggle("studying", studying);
    for (const id of ["steps", "findings", "study-tools", "ways"]) find(id, HTMLElement).hidden = !studying;
    for (const id of ["tools", "preferences", "study"]) find(id, HTMLElement).hidden = studying;
  }

  /** @param {"analysis" | "review"} name */
  #openTab(name) {
    for (const tab of ["analysis", "review"]) {
      find(tab, HTMLElement).hidden = tab !== name;
      find(`${tab}-tab`, HTMLElement).ariaPressed = `${tab === name}`;
    }
    if (name === "review" && this.record !== null) this.#review.start({ record: this.record });
    this.#analyse();
  }

  /** Obeys a key or a click on the log, which may be what starts the study. @param {import("./stepping.js").Step} to */
  #follow(to) {
    if (this.record === null) return this.openGame("by" in to ? this.#play.state.step + to.by : to.at);
    return "by" in to ? this.#step(to.by) : this.#jump(to.at);
  }

  /** A step back first takes back a half. @param {number} by */
  #step(by) {
    return this.#go(by < 0 && this.#answers.length > 0 ? this.#at : this.#at + by);
  }

  /** On a phone, what was pressed may lie far below the board. @param {number} at @param {Branch} [branch] */
  #jump(at, branch) {
    find("table", HTMLElement).scrollIntoView({ block: "nearest" });
    return this.#go(at, branch);
  }

  /** @param {number} at @param {Branch} branch */
  #go(at, branch = this.#branch) {
    this.#branch = branch;
    this.#at = Math.max(0, Math.min(at, branch.log.length));
    this.#answers = [];
    return this.#ask();
  }

  /** @param {string} answer */
  #answer(answer) {
    // A second press that outruns the reply to the first would answer a question not yet shown.
    if (this.#place?.state.step !== this.#at || document.body.ariaBusy) return;
    this.#play.attempt(() => this.#ask([...this.#answers, answer]));
  }

  /** @returns {Line} The place on show. */
  #line() {
    const { from, events } = this.#branch;
    return { record: this.record ?? "", kept: Math.min(from, this.#at), tried: events.slice(from, this.#at) };
  }

  /** @param {string[]} answers */
  async #ask(answers = this.#answers) {
    const [asked, line] = [++this.#asked, this.#line()];
    document.body.ariaBusy = "true";
    /** @type {Place} */
    const place = await ask("study", { ...line, answers }).finally(() => (document.body.ariaBusy = null));
    if (asked !== this.#asked) return;
    this.#answers = answers;
    if (place.events.length > this.#at) this.#goOnTo(place);
    this.#setPlace(place);
    this.#draw();
    this.#analyse();
  }

  /** Goes on by an event: along the game or the branch if either has it next, or else down a new branch. @param {Place} place */
  #goOnTo({ state, events, game_link }) {
    const known = [this.#game, this.#branch].find((branch) => events.every((event, index) => branch.events[index] === event));
    this.#branch = known ?? { from: Math.min(this.#branch.from, this.#at), events, log: state.log, link: game_link };
    this.#at = events.length;
    this.#answers = [];
  }

  #draw() {
    if (!this.#place) return;
    const { state, ways } = this.#place;
    const mistakes = this.#branch === this.#game ? this.#review.mistakesAt(this.#at) : [];
    const detail = [state.prompt.detail, ...mistakes.map(({ heading, cost }) => `${heading} ${cost}`)].join(" ").trim();
    const way = (/** @type {Way} */ { answer, label, chance }) =>
      button({ "data-key": `way-${label}` }, () => this.#answer(answer), label, chance !== null && el("small", {}, percent(chance)));
    refill(this.#ways, ...ways.map(way));
    this.#play.view.show(
      { ...state, log: this.#branch.log, prompt: { ...state.prompt, detail } },
      { paused: false, flipped: this.#flipped, hint: null },
      { act: (event) => this.#answer(event), send: () => {}, newGame: () => {}, review: () => {} },
    );
    find("step-first", HTMLButtonElement).disabled = find("step-back", HTMLButtonElement).disabled =
      this.#at === 0 && this.#answers.length === 0;
    find("step-on", HTMLButtonElement).disabled = find("step-last", HTMLButtonElement).disabled =
      this.#at === this.#branch.log.length;
    find("step-out", HTMLElement).hidden = this.#branch === this.#game;
    document.body.dataset.step = `${this.#at}`;
    this.#review.point(Math.min(this.#at, this.#branch.from));
    this.#markLog();
  }

  /** Marks in the log where the study stands, what was only tried, and the review's mistakes. */
  #markLog() {
    const [log, studying] = [find("log", HTMLElement), this.record !== null];
    [...log.querySelectorAll("li")].forEach((entry, index) => {
      const isTried = studying && index >= this.#branch.from;
      entry.toggleAttribute("data-tried", isTried);
      entry.dataset.grade = (studying && !isTried && this.#review.mistakesAt(index).at(0)?.grade) || "";
      entry.ariaCurrent = studying && index === this.#at - 1 ? "step" : null;
    });
    scrollLog();
  }

  #analyse() {
    if (this.#place) this.#analysis.start(this.#line(), this.#place);
  }

  #flip() {
    this.#flipped = !this.#flipped;
    this.#draw();
  }

  async #edit() {
    if (!this.#place || this.record === null) return;
    const record = await editPosition(this.#place, this.record, this.#flipped);
    if (record === null) return;
    history.replaceState(null, "", location.pathname + location.search);
    await this.#open(record, false, Infinity);
  }
}
