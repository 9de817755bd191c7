// A position string, taken apart for the editor and put together again. The table judges whether it is sound.

/** @import { Piece, Role, Side } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {Map<string, Piece>} pieces By square.
 * @property {Side} turn
 * @property {string} castling
 * @property {string[]} rest The en passant square and the two counters.
 * @property {Map<string, string>} fields Those after the FEN, but for `points` and `ghosts`.
 */

const FILES = "abcdefgh";
const RANKS = "87654321";

/** @param {string} text @param {Record<Role, number>} pools @returns {Draft} */
export function readPosition(text, pools) {
  const words = text.split(" ");
  const [board, turn, castling, ...rest] = words.filter((word) => !word.includes("="));
  const pairs = words.filter((word) => word.includes("=")).map((word) => word.split("="));
  const fields = new Map(pairs.map(([key, value]) => [key, value]));
  const take = (/** @type {string} */ key) => {
    const items = fields.get(key)?.split(",");
    fields.delete(key);
    return items;
  };
  const [points, ghosts] = [take("points"), take("ghosts")];
  /** @type {Map<string, Piece>} */
  const pieces = new Map();
  [...board.replaceAll("/", "").replace(/\d/g, (run) => " ".repeat(Number(run)))].forEach((letter, index) => {
    if (letter === " ") return;
    const [square, role] = [FILES[index % 8] + RANKS[index >> 3], /** @type {Role} */ (letter.toUpperCase())];
    const listed = points?.find((item) => item.startsWith(`${square}:`))?.slice(3) ?? 0;
    const [side, ghost] = [/** @type {Side} */ (letter === role ? "white" : "black"), ghosts?.includes(square) ?? false];
    pieces.set(square, { square, side, role, points: points ? Number(listed) : pools[role], ghost });
  });
  return { pieces, turn: turn === "b" ? "black" : "white", castling: castling.replace("-", ""), rest, fields };
}

/** @param {Draft} draft @param {boolean} hasPoints @returns {string} */
export function writePosition({ pieces, turn, castling, rest, fields }, hasPoints) {
  const letter = (/** @type {Piece | undefined} */ piece) =>
    (piece?.side === "black" ? piece.role.toLowerCase() : piece?.role) ?? " ";
  const rank = (/** @type {string} */ rank) =>
    [...FILES].map((file) => letter(pieces.get(file + rank))).join("").replace(/ +/g, (run) => `${run.length}`);
  const all = [...pieces.values()];
  const points = all.filter((piece) => piece.points > 0).map((piece) => `${piece.square}:${piece.points}`);
  const ghosts = all.filter((piece) => piece.ghost).map((piece) => piece.square);
  return [
    [...RANKS].map(rank).join("/"),
    turn[0],
    castling || "-",
    ...rest,
    ...(hasPoints ? [`points=${points.join(",") || "-"}`] : []),
    ...(hasPoints && ghosts.length ? [`ghosts=${ghosts}`] : []),
    ...[...fields].map(([key, value]) => `${key}=${value}`),
  ].join(" ");
}

/** @param {Draft} draft @param {"hands" | "burnt"} field @param {Side} side @returns {number[]} The cards that it names. */
export function cardsIn({ fields }, field, side) {
  const half = fields.get(field)?.split("/")[side === "white" ? 0 : 1] ?? "";
  return half.split(",").map(Number).filter((card) => card > 0);
}

/** A hand that is not full is filled with unknown cards. @param {Draft} draft @param {Record<Side, {hand: number[], burnt: number[]}>} decks */
export function setCards({ fields }, { white, black }) {
  const [deckSize, handSize] = [12, 2];
  const sorted = (/** @type {number[]} */ cards) => cards.toSorted((a, b) => a - b);
  const hand = (/** @type {typeof white} */ { hand, burnt }) => {
    const unknown = Math.max(0, Math.min(handSize, deckSize - burnt.length) - hand.length);
    return [...sorted(hand), ..."?".repeat(unknown)].join(",");
  };
  fields.set("hands", [white, black].map(hand).join("/"));
  fields.set("burnt", [white, black].map(({ burnt }) => sorted(burnt).join(",") || "-").join("/"));
}
