// The position editor: pieces, points, ghosts, hands and burnt cards.

import { ask, messageOf, request } from "./api.js";
import { SQUARES, describe, figure, isDark } from "./board.js";
import { ROLE_NAMES, SIDE_NAMES, button, classes, el, fill, find, pieceImage, refill } from "./dom.js";
import { cardsIn, readPosition, setCards, writePosition } from "./position.js";

/** @import { Draft } from "./position.js" */
/** @import { Catalog, Piece, Place, Role, Side } from "./types.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];
/** @type {Role[]} */
const ROLES = ["K", "Q", "R", "B", "N", "P"];
const CASTLINGS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };
const USUAL_ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** The fields that tell how a game got to its board, and so are untrue of any other board. */
const HISTORY_FIELDS = ["opening", "escape", "setup", "reserve"];

const dialog = find("editor", HTMLDialogElement);
const text = find("editor-text", HTMLTextAreaElement);
const variants = find("editor-variant", HTMLSelectElement);
const complaint = find("editor-error", HTMLElement);

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change @param {string} key */
function checkbox(label, checked, change, key) {
  const box = el("input", { type: "checkbox", checked, "data-key": key });
  box.addEventListener("change", () => change(box.checked));
  return el("label", {}, box, label);
}

class Editor {
  /** The record whose house rules the position keeps. */
  #like;
  #flipped;
  /** @type {Record<Role, number>} */
  #pools;
  /** @type {Draft} */
  #draft;
  /** The piece that a press puts down; with none, a press empties its square. @type {{side: Side, role: Role} | null} */
  #brush = { side: "white", role: "P" };

  /** @param {Place} place @param {string} like @param {boolean} flipped */
  constructor(place, like, flipped) {
    this.#like = like;
    this.#flipped = flipped;
    this.#pools = place.pools;
    this.#draft = readPosition(place.position, place.pools);
    variants.value = place.state.setup.variant;
    text.value = place.position;
    this.#draw();
  }

  /** @returns {Promise<string>} The record of what the text says. */
  async read() {
    return (await request("read", { text: text.value, like: this.#like, variant: variants.value })).text();
  }

  /** Shows what has been typed or pasted, and leaves the text as it is, since that may be a whole game. */
  async followText() {
    const typed = text.value;
    /** @type {Place} */
    const { position, pools, state } = await ask("study", { record: await this.read() });
    if (text.value !== typed) return;
    [this.#draft, this.#pools, variants.value] = [readPosition(position, pools), pools, state.setup.variant];
    this.#draw();
  }

  /** Keeps the pieces, and drops what only the last variant knew. */
  async followVariant() {
    const start = await request("read", { text: "startpos", like: this.#like, variant: variants.value });
    /** @type {Place} */
    const { pools } = await ask("study", { record: await start.text() });
    this.#draft.fields.clear();
    this.#pools = pools;
    this.#change(() => this.#draft.pieces.forEach((piece) => Object.assign(piece, { points: pools[piece.role], ghost: false })));
  }

  clear() {
    this.#changeBoard(() => this.#draft.pieces.clear());
  }

  setUp() {
    const { pieces, castling } = readPosition(USUAL_ARRAY, this.#pools);
    this.#changeBoard(() => Object.assign(this.#draft, { pieces, castling }));
  }

  get #hasPoints() {
    return variants.value === "battle";
  }

  /** @param {() => unknown} change */
  #change(change) {
    change();
    text.value = writePosition(this.#draft, this.#hasPoints);
    this.#draw();
  }

  /** @param {() => unknown} change */
  #changeBoard(change) {
    HISTORY_FIELDS.forEach((field) => this.#draft.fields.delete(field));
    this.#draft.rest[0] = "-";
    this.#change(change);
  }

  /** A press with the piece that is there already takes it off. @param {string} square */
  #paint(square) {
    const [{ pieces }, brush] = [this.#draft, this.#brush];
    const there = pieces.get(square);
    if (!brush || (there?.side === brush.side && there.role === brush.role)) pieces.delete(square);
    else pieces.set(square, { square, ...brush, points: this.#pools[brush.role], ghost: false });
  }

  #draw() {
    fill(complaint);
    refill(find("editor-board", HTMLElement), ...(this.#flipped ? SQUARES.toReversed() : SQUARES).map((it) => this.#square(it)));
    refill(find("editor-brushes", HTMLElement), ...SIDES.flatMap((side) => ROLES.map((role) => this.#tile({ side, role }))), this.#tile(null));
    const hasCards = variants.value === "trickster";
    const holders = [...this.#draft.pieces.values()].filter((piece) => this.#hasPoints && this.#pools[piece.role] > 0);
    refill(
      find("editor-details", HTMLElement),
      this.#turn(),
      holders.length > 0 && el("h3", {}, "Wager points"),
      holders.length > 0 && el("div", { class: "purses" }, ...holders.map((piece) => this.#purse(piece))),
      ...(hasCards ? SIDES.flatMap((side) => this.#deck(side)) : []),
      hasCards && el("small", {}, "A press takes a card into the hand, the next burns it, and a third puts it back."),
    );
  }

  /** @param {string} square @returns {HTMLElement} */
  #square(square) {
    const found = this.#draft.pieces.get(square);
    const piece = found && { ...found, points: this.#hasPoints ? found.points : 0 };
    const attributes = {
      class: classes({ square: true, dark: isDark(square) }),
      "data-key": square,
      "aria-label": describe(square, piece, undefined),
    };
    return button(attributes, () => this.#changeBoard(() => this.#paint(square)), piece ? figure(piece) : null);
  }

  /** @param {{side: Side, role: Role} | null} brush @returns {HTMLElement} */
  #tile(brush) {
    const name = brush ? `${brush.side} ${ROLE_NAMES[brush.role]}` : "eraser";
    const isHeld = brush?.side === this.#brush?.side && brush?.role === this.#brush?.role;
    const take = () => {
      this.#brush = brush;
      this.#draw();
    };
    const attributes = { class: "tile", "data-key": name, "aria-label": name, "aria-pressed": `${isHeld}` };
    return button(attributes, take, brush ? pieceImage(brush.side, brush.role) : "✕");
  }

  /** @returns {HTMLElement} Whose turn it is, and who may castle. */
  #turn() {
    const draft = this.#draft;
    const turn = (/** @type {boolean} */ black) => this.#changeBoard(() => (draft.turn = black ? "black" : "white"));
    const right = (/** @type {[string, string]} */ [letter, label]) => {
      const rights = (/** @type {boolean} */ has) =>
        Object.keys(CASTLINGS).filter((one) => (one === letter ? has : draft.castling.includes(one))).join("");
      return checkbox(label, draft.castling.includes(letter), (has) => this.#change(() => (draft.castling = rights(has))), letter);
    };
    const castlings = variants.value === "trickster" ? [] : Object.entries(CASTLINGS).map(right);
    return el("div", { class: "rights" }, checkbox("Black to move", draft.turn === "black", turn, "turn"), ...castlings);
  }

  /** @param {Piece} piece @returns {HTMLElement} */
  #purse(piece) {
    const { square, side, role, points, ghost } = piece;
    const amounts = Array.from({ length: this.#pools[role] + 1 }, (_, n) => el("option", { selected: n === points }, `${n}`));
    const amount = el("select", { "data-key": `points-${square}`, "aria-label": `Points on ${square}` }, ...amounts);
    amount.addEventListener("change", () => this.#change(() => (piece.points = Number(amount.value))));
    const haunt = (/** @type {boolean} */ is) => this.#change(() => (piece.ghost = is));
    return el("div", {}, pieceImage(side, role), square, amount, role === "B" && checkbox("ghost", ghost, haunt, `ghost-${square}`));
  }

  /** @param {Side} side @returns {HTMLElement[]} Twelve cards. A press takes each from the pile to the hand, to the burnt, and back. */
  #deck(side) {
    const deckOf = (/** @type {Side} */ owner) =>
      ({ hand: cardsIn(this.#draft, "hands", owner), burnt: cardsIn(this.#draft, "burnt", owner) });
    const decks = { white: deckOf("white"), black: deckOf("black") };
    const { hand, burnt } = decks[side];
    const key = (/** @type {number} */ card) => {
      const [isHeld, isBurnt] = [hand.includes(card), burnt.includes(card)];
      const without = (/** @type {number[]} */ cards) => cards.filter((one) => one !== card);
      const next = isBurnt ? { hand, burnt: without(burnt) }
        : isHeld || hand.length === 2 ? { hand: without(hand), burnt: [...burnt, card] }
        : { hand: [...hand, card], burnt };
      const where = isHeld ? "in hand" : isBurnt ? "burnt" : "not seen";
      const attributes = { class: classes({ held: isHeld, burnt: isBurnt }), "data-key": `${side}-${card}`, "aria-label": `${card}, ${where}` };
      return button(attributes, () => this.#change(() => setCards(this.#draft, { ...decks, [side]: next })), `${card}`);
    };
    const told = el("small", {}, ` holds ${hand.join(", ") || "unknown cards"}; ${burnt.length} burnt`);
    return [el("h3", {}, SIDE_NAMES[side], told), el("div", { class: "card-pad" }, ...Array.from({ length: 12 }, (_, n) => key(n + 1)))];
  }
}

/**
 * Lets the position at a place be changed, or another be pasted.
 * @param {Place} place @param {string} like The record whose house rules it keeps. @param {boolean} flipped
 * @returns {Promise<string | null>} The new position's record; null if it was given up.
 */
export async function editPosition(place, like, flipped) {
  /** @type {Catalog} */
  const catalog = await ask("catalog");
  fill(variants, ...catalog.variants.map(({ name, title }) => el("option", { value: name }, title)));
  const editor = new Editor(place, like, flipped);
  /** @type {string | null} */
  let record = null;
  const open = new AbortController();
  const on = (/** @type {string} */ id, /** @type {string} */ type, /** @type {() => unknown} */ command) => {
    const attempt = () => (async () => command())().catch((error) => fill(complaint, messageOf(error)));
    find(id, HTMLElement).addEventListener(type, attempt, { signal: open.signal });
  };
  on("editor-text", "input", () => editor.followText());
  on("editor-variant", "change", () => editor.followVariant());
  on("editor-clear", "click", () => editor.clear());
  on("editor-usual", "click", () => editor.setUp());
  on("editor-cancel", "click", () => dialog.close());
  on("editor-done", "click", async () => {
    record = await editor.read();
    dialog.close();
  });
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  open.abort();
  return record;
}
