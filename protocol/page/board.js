// The board: draws the squares, and turns clicks, drags and keys into the player's choice.

import { ROLE_NAMES, button, classes, el, fill, find, percent, pieceImage } from "./dom.js";

/** @import { Act, Option, Piece, Role, State } from "./types.js" */

const FILES = "abcdefgh";
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How far, in pixels, a press must travel to be a drag. */
const DRAG_SLACK = 5;

/** @param {string} square @returns {boolean} */
export const isDark = (square) => (FILES.indexOf(square[0]) + Number(square[1])) % 2 === 1;

/** @param {EventTarget | null} target @returns {string | null} */
function squareOf(target) {
  const cell = target instanceof Element ? target.closest("[data-square]") : null;
  return cell?.getAttribute("data-square") ?? null;
}

/** @param {string} square @param {Piece | undefined} piece @param {Option | undefined} option */
export function describe(square, piece, option) {
  return [
    square,
    piece && `${piece.side} ${piece.ghost ? "ghost" : ROLE_NAMES[piece.role]}`,
    piece?.points && `${piece.points} points`,
    option && (option.odds === null ? "available" : `attack, ${percent(option.odds)} to capture`),
  ].filter(Boolean).join(", ");
}

/** @param {Piece} piece @returns {HTMLElement} */
export function figure(piece) {
  return el(
    "span",
    { class: classes({ figure: true, ghost: piece.ghost }) },
    pieceImage(piece.side, piece.role),
    piece.ghost && el("span", { class: "ghost-mark", title: "The ghost" }),
    piece.points > 0 && el("span", { class: "points" }, `${piece.points}`),
  );
}

/** @param {number} from @param {number} to Places on the screen. @returns {HTMLElement} */
function arrow(from, to) {
  const [across, down] = [(to % 8) - (from % 8), (to >> 3) - (from >> 3)];
  const element = el("span", { class: "arrow" });
  element.style.setProperty("--length", `${Math.hypot(across, down)}`);
  element.style.rotate = `${Math.atan2(down, across)}rad`;
  return element;
}

export class Board {
  #root = find("board", HTMLElement);
  #cells = new Map(SQUARES.map((square) => [square, el("button", { "data-square": square })]));
  /** What each square was last filled from, so that only those that change are painted again. */
  #drawn = /** @type {Map<string, string>} */ (new Map());
  #act;
  /** @type {State | null} */
  #state = null;
  /** The squares as they lie on the screen, from the top left. @type {string[]} */
  #order = [];
  /** @type {string | null} */
  #selected = null;
  /** The piece that a click would place. @type {Role | null} */
  #placing = null;
  /** @type {string[]} */
  #hinted = [];
  /** The one square that the Tab key reaches. */
  #cursor = "e2";
  /** @type {{from: string, x: number, y: number, moved: boolean, owed: boolean} | null} */
  #drag = null;
  /** Whether the latest move was dragged to its square, and so needs no slide. */
  #dropped = false;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
    this.#root.addEventListener("pointerdown", (event) => this.#grab(event));
    window.addEventListener("pointermove", (event) => this.#carry(event));
    window.addEventListener("pointerup", (event) => this.#release(event));
    window.addEventListener("pointercancel", () => this.#putBack());
    this.#root.addEventListener("keydown", (event) => this.#steer(event));
    this.#root.addEventListener("click", (event) => {
      // Keys and screen readers click without a pointer.
      const square = squareOf(event.target);
      if (square && event.detail === 0) this.#press(square);
    });
  }

  /** @param {boolean} blackBelow */
  face(blackBelow) {
    const order = blackBelow ? SQUARES.toReversed() : SQUARES;
    if (order[0] === this.#order[0]) return;
    this.#order = order;
    const hadFocus = this.#root.contains(document.activeElement);
    this.#root.replaceChildren(...order.map((square) => this.#cell(square)));
    this.#draw();
    if (hadFocus) this.focus();
  }

  /** @param {State} state */
  show(state) {
    const before = this.#state;
    this.#state = state;
    this.#selected = this.#drag = null;
    this.#hinted = [];
    this.#draw();
    if (before && state.step === before.step + 1 && !this.#dropped) this.#slide(before, state);
    this.#dropped = false;
  }

  /** @param {Role | null} role */
  place(role) {
    this.#placing = role;
    this.#draw();
  }

  /** @param {string} event */
  hint(event) {
    const option = this.#state?.options.find((one) => one.event === event);
    this.#hinted = [option?.from, option?.to].filter((square) => typeof square === "string");
    this.#draw();
  }

  focus() {
    this.#cell(this.#cursor).focus({ preventScroll: true });
  }

  /** @param {string} square @returns {HTMLElement} */
  #cell(square) {
    return /** @type {HTMLElement} */ (this.#cells.get(square));
  }

  /** @param {string} square @returns {Option[]} What a press on the square would choose from. */
  #optionsTo(square) {
    const fits = (/** @type {Option} */ option) =>
      option.from ? option.from === this.#selected : !option.role || option.role === this.#placing;
    return this.#state?.options.filter((option) => option.to === square && fits(option)) ?? [];
  }

  /** @param {string} square @returns {boolean} */
  #movable(square) {
    return this.#state?.options.some((option) => option.from === square) ?? false;
  }

  #draw() {
    const state = this.#state;
    if (!state) return;
    this.#root.dataset.phase = state.phase;
    this.#order.forEach((square, index) => {
      const piece = state.pieces.find((one) => one.square === square);
      const option = this.#optionsTo(square).at(0);
      const cell = this.#cell(square);
      cell.className = classes({
        square: true,
        dark: isDark(square),
        occupied: piece,
        movable: this.#movable(square),
        target: option,
        selected: square === this.#selected,
        last: state.last.includes(square),
        fighting: state.attack?.includes(square),
        check: square === state.check,
        hinted: this.#hinted.includes(square),
      });
      cell.tabIndex = square === this.#cursor ? 0 : -1;
      cell.ariaLabel = describe(square, piece, option);
      const victim = square === state.attack?.[0] ? state.attack[1] : null;
      const contents = JSON.stringify([index, piece, option?.odds, victim]);
      if (this.#drawn.get(square) === contents) return;
      this.#drawn.set(square, contents);
      fill(
        cell,
        index % 8 === 0 && el("span", { class: "rank" }, square[1]),
        index >= 56 && el("span", { class: "file" }, square[0]),
        piece ? figure(piece) : null,
        victim !== null && arrow(index, this.#order.indexOf(victim)),
        typeof option?.odds === "number" && el("span", { class: "odds" }, percent(option.odds)),
      );
    });
  }

  /** @param {State} before @param {State} now */
  #slide(before, now) {
    const [from, to] = now.last;
    const mover = before.pieces.find((piece) => piece.square === from);
    const arrived = (/** @type {State} */ state) =>
      state.pieces.some((piece) => piece.square === to && piece.side === mover?.side);
    if (!to || arrived(before) || !arrived(now)) return;
    const [start, end] = [from, to].map((square) => this.#cell(square).getBoundingClientRect());
    const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 200;
    this.#figureOn(to)?.animate({ translate, zIndex: [5, 5] }, { duration, easing: "ease-out" });
  }

  /** @param {string} square @returns {HTMLElement | null} */
  #figureOn(square) {
    return this.#cell(square).querySelector(".figure");
  }

  /** @param {string} square */
  #press(square) {
    const options = this.#optionsTo(square);
    this.#cursor = square;
    this.#selected = square !== this.#selected && !options.length && this.#movable(square) ? square : null;
    if (options.length === 1) return this.#act(options[0].event);
    this.#draw();
    if (options.length > 1) this.#offerPromotions(options);
  }

  /** @param {Option[]} options */
  #offerPromotions(options) {
    const dialog = find("promotion", HTMLDialogElement);
    const side = this.#state?.turn ?? "white";
    const offer = (/** @type {Role} */ role) => {
      const choose = () => {
        dialog.close();
        options.filter((option) => option.role === role).forEach(({ event }) => this.#act(event));
      };
      return button({ class: "tile", "aria-label": ROLE_NAMES[role] }, choose, pieceImage(side, role));
    };
    fill(find("promotions", HTMLElement), offer("Q"), offer("R"), offer("B"), offer("N"));
    dialog.showModal();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const square = squareOf(event.target);
    if (!square || event.button !== 0) return;
    // Only picking a piece up is done at once. A choice waits for the release, or a scroll would make it.
    const owed = square === this.#selected || this.#optionsTo(square).length > 0;
    if (!owed) this.#press(square);
    this.#drag = { from: square, x: event.clientX, y: event.clientY, moved: false, owed };
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const drag = this.#drag;
    if (!drag || drag.from !== this.#selected) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    drag.moved ||= Math.hypot(x, y) > DRAG_SLACK;
    if (!drag.moved) return;
    this.#drawn.delete(drag.from);
    const carried = this.#figureOn(drag.from);
    carried?.classList.add("carried");
    carried?.style.setProperty("translate", `${x}px ${y}px`);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (!drag) return;
    const square = squareOf(document.elementFromPoint(event.clientX, event.clientY));
    this.#drag = null;
    this.#dropped = drag.moved && square !== drag.from;
    const chosen = square === drag.from ? drag.owed && !drag.moved : drag.moved;
    if (square && chosen) this.#press(square);
    else if (drag.moved) this.#draw();
  }

  #putBack() {
    this.#drag = null;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const direction = ARROWS[event.key];
    if (event.key === "Escape") this.#selected = null;
    else if (!direction) return;
    const index = this.#order.indexOf(squareOf(event.target) ?? this.#cursor);
    const [across, down] = direction ?? [0, 0];
    const within = (/** @type {number} */ line) => Math.min(7, Math.max(0, line));
    this.#cursor = this.#order[8 * within((index >> 3) + down) + within((index % 8) + across)];
    event.preventDefault();
    this.#draw();
    this.focus();
  }
}
