// The study's review of a whole game: the verdict on skill and luck, the graph and the mistakes.

import { ask } from "./api.js";
import { button, el, fill, find } from "./dom.js";

/** @import { Play } from "./play.js" */
/** @import { Digest, Line, Mistake, Reviewed } from "./types.js" */

/** The graph is drawn for a wide page. Here its lettering is larger, and needs wider margins. */
const GRAPH_BOX = "-84 -20 1000 262";

export class Review {
  #root = find("review", HTMLElement);
  #play;
  #go;
  #onDone;
  /** The game that is being reviewed, or has been. @type {Line | null} */
  #game = null;
  /** @type {Digest | null} */
  #digest = null;
  #events = 0;
  #at = 0;

  /** @param {Play} play @param {(at: number) => Promise<void>} go @param {() => void} onDone */
  constructor(play, go, onDone) {
    this.#play = play;
    this.#go = (/** @type {number} */ at) => play.attempt(() => go(at));
    this.#onDone = onDone;
  }

  /** @param {Line} game */
  start(game) {
    if (this.#game) return;
    this.#game = game;
    this.#play.attempt(() => this.#work(game).catch((error) => {
      if (this.#game === game) this.forget();
      throw error;
    }));
  }

  forget() {
    this.#game = this.#digest = null;
    fill(this.#root);
  }

  /** @param {number} index @returns {Mistake[]} Those made in one event. */
  mistakesAt(index) {
    return this.#digest?.mistakes.filter((mistake) => mistake.index === index) ?? [];
  }

  /** Shows on the graph how many events have been played. @param {number} at */
  point(at) {
    this.#at = at;
    const width = Number(this.#root.querySelector("rect")?.getAttribute("width"));
    this.#root.querySelector(".cursor")?.setAttribute("x", `${(width * at) / Math.max(1, this.#events)}`);
  }

  /** @param {Line} game */
  async #work(game) {
    const progress = el("progress", { "aria-label": "The review's progress" });
    fill(this.#root, el("p", {}, "Weighing each decision and each throw…"), progress);
    while (!this.#digest) {
      /** @type {Reviewed} */
      const { done, total, review } = await ask("review", game);
      if (this.#game !== game) return;
      Object.assign(progress, { max: Math.max(1, total), value: done });
      [this.#digest, this.#events] = [review, total];
    }
    this.#draw(this.#digest);
    this.#onDone();
  }

  /** @param {Digest} digest */
  #draw({ verdict, graph, sums, mistakes }) {
    const mistake = (/** @type {Mistake} */ { index, grade, heading, cost }) =>
      button({ class: "line", "data-grade": grade }, () => this.#go(index), el("b", {}, heading), el("small", {}, cost));
    const row = (/** @type {string[]} */ [name, ...figures]) =>
      el("tr", {}, el("th", {}, name), ...figures.map((figure) => el("td", {}, figure)));
    fill(
      this.#root,
      this.#graph(graph),
      el("div", { id: "verdict" }, ...verdict.map((sentence) => el("p", {}, sentence))),
      mistakes.length > 0 && el("h3", {}, "Mistakes, the worst first"),
      el("div", { id: "mistakes" }, ...mistakes.map(mistake)),
      el("h3", {}, "Skill and luck, in points of expected score"),
      el("table", {}, row(["", "White", "Black"]), ...sums.map(row)),
    );
    this.point(this.#at);
  }

  /** @param {string} markup The table has escaped every name in it. @returns {Element} */
  #graph(markup) {
    const graph = /** @type {SVGSVGElement} */ (new DOMParser().parseFromString(markup, "text/html").querySelector("svg"));
    const field = /** @type {SVGRectElement} */ (graph.querySelector("rect"));
    const cursor = /** @type {Element} */ (field.cloneNode());
    cursor.setAttribute("class", "cursor");
    cursor.setAttribute("width", "4");
    graph.setAttribute("viewBox", GRAPH_BOX);
    graph.append(cursor);
    graph.addEventListener("click", (event) => {
      event.preventDefault();
      const marked = event.target instanceof Element && event.target.closest("a")?.getAttribute("href")?.match(/\d+$/);
      const { left, width } = field.getBoundingClientRect();
      this.#go(marked ? Number(marked[0]) : Math.round((this.#events * (event.clientX - left)) / width));
    });
    return graph;
  }
}
