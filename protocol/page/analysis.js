// The study's analysis: the best lines, the chances, the mix and the belief, and a rollout of them.

import { ask } from "./api.js";
import { SIDE_NAMES, button, classes, el, fill, find, other, percent, refill } from "./dom.js";

/** @import { Play } from "./play.js" */
/** @import { Act, Choice, Estimate, Findings, Line, Place, Rolled, Side } from "./types.js" */

/** The milliseconds of each round. Each looks afresh, for longer. */
const ROUNDS = [120, 400, 1300, 4000, 12_000];

/** A place that is left sooner than this was only passed through. */
const SETTLING_MS = 80;

/** A mix may have a dozen choices, and each makes a rollout slower. */
const MOST_ROLLED_OUT = 4;

/** @param {number} share @returns {string} */
const exactly = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {string} name @param {number} share @param {string} [text] @returns {HTMLElement} As wide as its share. */
function strip(name, share, text = "") {
  const element = el("span", { class: name }, text);
  element.style.width = percent(share);
  return element;
}

/** @param {number[]} wdl @returns {HTMLElement} */
function chances(wdl) {
  const words = ["win", "draw", "loss"];
  const told = words.map((word, index) => `${word} ${percent(wdl[index])}`).join(" · ");
  const strips = words.map((word, index) => strip(word, wdl[index]));
  return el("div", { class: "chances" }, el("div", { class: "meter" }, ...strips), el("small", {}, told));
}

/** @param {Side} holder @param {number[]} belief @returns {HTMLElement} */
function hiddenHand(holder, belief) {
  const card = (/** @type {number} */ chance, /** @type {number} */ index) => el(
    "li",
    { class: classes({ gone: chance === 0 }) },
    el("span", { class: "chip" }, `${index + 1}`),
    el("small", {}, `${Math.round(100 * chance)}`),
  );
  const heading = el("h3", {}, `What ${SIDE_NAMES[holder]} may hold, in percent`);
  return el("section", {}, heading, el("ol", { class: "belief" }, ...belief.map(card)));
}

/** @param {string[]} names @param {Rolled} rolled @returns {HTMLElement} */
function rolloutTable(names, { rows, done, total }) {
  const row = (/** @type {Estimate} */ { expect, margin, wdl, standing }, /** @type {number} */ index) => el(
    "tr",
    {},
    el("th", {}, names[index]),
    el("td", {}, `${exactly(expect)} ± ${(100 * margin).toFixed(1)}`),
    el("td", { title: "Won, drawn and lost" }, wdl.map((share) => Math.round(100 * share)).join("/")),
    el("td", {}, el("small", {}, standing)),
  );
  const heading = el("h3", {}, `Rolled out: ${done} of ${total} games`);
  return el("section", { id: "rolled" }, heading, el("table", {}, ...rows.map(row)));
}

export class Analysis {
  #root = find("analysis", HTMLElement);
  #rollButton = find("roll-out", HTMLButtonElement);
  #play;
  #act;
  /** Ends whatever is running. */
  #running = new AbortController();
  /** @type {{line: Line, place: Place, side: Side} | null} */
  #subject = null;
  /** @type {Findings | null} */
  #findings = null;
  /** @type {Rolled | null} */
  #rolled = null;
  /** @type {"deepening" | "rolling" | "resting"} */
  #doing = "resting";

  /** @param {Play} play @param {Act} act */
  constructor(play, act) {
    this.#play = play;
    this.#act = act;
    this.#rollButton.addEventListener("click", () => (this.#doing === "rolling" ? this.#rest() : this.#run(this.#rollOut)));
  }

  /** @param {Line} line @param {Place} place @param {Side} side Whose eyes it has. */
  start(line, place, side = place.side) {
    if (this.#subject?.place === place && this.#subject.side === side) return this.#draw();
    this.#subject = { line, place, side };
    this.#findings = this.#rolled = null;
    this.#run(this.#deepen);
  }

  stop() {
    this.#subject = this.#findings = null;
    this.#rest();
  }

  #rest() {
    this.#running.abort();
    this.#doing = "resting";
    this.#draw();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #run(work) {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const failed = (/** @type {unknown} */ error) => signal.aborted || Promise.reject(error);
    this.#play.attempt(() => work.call(this, signal).catch(failed).finally(() => signal.aborted || this.#rest()));
  }

  /** @param {AbortSignal} signal */
  async #deepen(signal) {
    if (!this.#subject) return;
    const { line, side } = this.#subject;
    this.#doing = "deepening";
    this.#draw();
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    signal.throwIfAborted();
    for (const ms of ROUNDS) {
      // The first round is soon over, and stopping it would cost more than it saves.
      /** @type {Findings} */
      const findings = await ask("analysis", { line, side, ms }, ms === ROUNDS[0] ? undefined : signal);
      signal.throwIfAborted();
      const { expect, exact, bestmove } = (this.#findings = findings).analysis;
      this.#play.bar.show(side === "white" ? expect : 1 - expect);
      if (bestmove) this.#play.view.board.hint(bestmove);
      this.#draw();
      if (exact) return;
    }
  }

  /** @returns {Choice[]} */
  #rolledOut() {
    return this.#findings?.analysis.lines.slice(0, MOST_ROLLED_OUT) ?? [];
  }

  /** @param {AbortSignal} signal */
  async #rollOut(signal) {
    if (!this.#subject) return;
    const { line, side } = this.#subject;
    const choices = this.#rolledOut().map(({ choice }) => choice);
    this.#doing = "rolling";
    this.#draw();
    for (let finished = false; !finished; ) {
      /** @type {Rolled} */
      const rolled = await ask("rollout", { line, side, choices });
      signal.throwIfAborted();
      this.#rolled = rolled;
      this.#draw();
      finished = rolled.done === rolled.total;
    }
  }

  #draw() {
    const [subject, findings] = [this.#subject, this.#findings];
    this.#root.dataset.doing = this.#doing;
    this.#root.classList.toggle("stale", !findings);
    this.#rollButton.hidden = this.#root.hidden;
    this.#rollButton.disabled = !findings || findings.analysis.result !== undefined;
    fill(this.#rollButton, this.#doing === "rolling" ? "Stop" : "Roll out");
    // The last place's lines stay, dimmed, for a moment: an empty panel would flicker at each step.
    if (!subject) fill(this.#root);
    if (!subject || !findings) return;
    const { side, line, place } = subject;
    const { expect, exact, wdl, depth, lines, outcomes = [], belief } = findings.analysis;
    const mayChoose = place.state.asked === side;
    const names = lines.length ? this.#rolledOut().map(({ label }) => label) : ["As it stands"];
    const hasTwoViews = place.state.players.white.deck !== null || place.state.phase === "wager";
    const swap = () => this.start(line, place, other(side));
    refill(
      this.#root,
      el(
        "header",
        {},
        el("b", {}, `${SIDE_NAMES[side]} expects ${exactly(expect)}`),
        el("small", { id: "depth" }, exact ? "exact" : `depth ${depth}${this.#doing === "deepening" ? "…" : ""}`),
        hasTwoViews && button({ "data-key": "eyes" }, swap, `As ${SIDE_NAMES[other(side)]}`),
      ),
      chances(wdl),
      this.#rolled && rolloutTable(names, this.#rolled),
      this.#list(lines, mayChoose),
      ...outcomes.map(({ chance, lines }, index) => el(
        "section",
        {},
        el("h3", {}, findings.captions[index], chance < 1 && ` (${percent(chance)})`),
        this.#list(lines, false),
      )),
      belief ? hiddenHand(other(side), belief) : null,
    );
  }

  /** @param {Choice[]} lines @param {boolean} mayChoose @returns {HTMLElement} */
  #list(lines, mayChoose) {
    const row = (/** @type {Choice} */ { choice, label, expect, mix, mate, sequel = "" }) => button(
      { class: "line", "data-key": `line-${choice}`, disabled: !mayChoose, title: sequel || null },
      () => this.#findings && this.#act(choice),
      el("b", {}, label),
      el("span", { class: "score" }, mate === undefined ? exactly(expect) : `#${mate}`),
      mix === undefined
        ? el("small", {}, sequel)
        : el("small", { class: "mix" }, el("span", { class: "meter" }, strip("win", mix)), `play ${percent(mix)}`),
    );
    return el("div", { class: "lines" }, ...lines.map(row));
  }
}
