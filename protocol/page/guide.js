// A guide to one game that fits on one screen, worded for the house rules in force.

import { el, fill, find, pieceImage } from "./dom.js";
import { die } from "./scene.js";

/** @import { Role, Setup } from "./types.js" */

/** @typedef {[art: Element[], heading: string, text: string]} Point */
/** @typedef {{title: string, goal: string, points: Point[]}} Guide */
/** @typedef {Setup["rules"]} Rules */

const piece = (/** @type {Role} */ role) => pieceImage("white", role);
const coin = (/** @type {string} */ text) => el("span", { class: "coin" }, text);
const card = (/** @type {string} */ style, /** @type {string} */ text) => el("span", { class: `chip ${style}` }, text);

/** @param {Rules} rules @returns {string} */
const loser = ({ FailedAttack }) =>
  FailedAttack === "retreats"
    ? "A losing defender is captured. A losing attacker only goes back."
    : "The loser is captured, even if it attacked.";

/** @param {Rules} rules @returns {Guide} */
function battle(rules) {
  const staking = rules.Wagers === "sealed" ? "in secret" : "aloud, the attacker first";
  return {
    title: "Battle Chess",
    goal: rules.BattleGoal === "king" ? "Take the enemy king, and keep yours." : "Take every enemy piece.",
    points: [
      [[piece("N")], "Move as in chess.", "There is no check, and a capture starts a fight."],
      [[coin("+2")], "Stake points.", `Kings and queens have 8, bishops and ghosts 5. Both sides stake ${staking}. Points never come back.`],
      [[die(3), die(5)], "Throw.", "A pawn has one die, the others two. Your best die plus your stake counts. A tie is fought again."],
      [[piece("R")], "The higher value wins.", loser(rules)],
    ],
  };
}

/** @returns {Guide} */
function chance() {
  return {
    title: "Chance Chess",
    goal: "Mate the king, then win the throw for it.",
    points: [
      [[die(6)], "Roll, then move.", "On 1, 3 or 5 move a pawn, on 2 or 4 another piece, on 6 any."],
      [[die(4), die(5)], "Duel to capture.", "Each side throws three dice. An attacker with the lower total goes back."],
      [[piece("K")], "In check, throw three dice.", "With two even ones you may answer it. If not, it is mate."],
      [[die(1), die(2)], "At mate, throw ten each.", "If the king wins, it removes a piece in its way and plays on."],
      [[piece("Q")], "Promote on an odd die.", "A pawn that fails may try again later."],
    ],
  };
}

/** @param {Rules} rules @returns {Guide} */
function trickster(rules) {
  const numbers = rules.Ceilings.match(/\d+/g) ?? [];
  const ceilings = ["pawn", "knight", "bishop", "rook", "queen", "king"].map((name, index) => `${name} ${numbers[index] ?? "?"}`);
  const hand = rules.OpenHands === "true" ? "two open cards" : "two hidden cards";
  return {
    title: "Trickster's Chess",
    goal: "Take the enemy king. There is no check.",
    points: [
      [[card("trick", "7"), card("standing", "a")], "Set up.", "Pick six abilities, buy an army, and place it in your half."],
      [[card("", "9"), card("back", "?")], "Play a card to capture.", `Each side plays one of its ${hand}, or the top of its pile of 1 to 12.`],
      [[piece("P")], "A piece caps its card:", `${ceilings.join(", ")}.`],
      [[piece("R")], "The higher value wins,", `and the attacker wins ties. ${loser(rules)} An attacking king is safe.`],
    ],
  };
}

/** @returns {Guide} */
function chess() {
  return {
    title: "Chess",
    goal: "Checkmate: attack the king so that it cannot be saved.",
    points: [
      [[piece("N")], "Pick up a piece.", "Dots show where it can go, and rings what it can capture."],
      [[piece("K")], "Guard your king.", "When it is attacked, you must move it, block, or take the attacker."],
      [[piece("P")], "Promote.", "A pawn on the last rank becomes a queen, rook, bishop or knight."],
      [[coin("½")], "Draws.", "Stalemate, a third repetition, fifty quiet moves, or too little to mate with."],
    ],
  };
}

/** @type {Record<string, ((rules: Rules) => Guide) | undefined>} */
const GUIDES = { battle, chance, trickster, chess };

/** @param {Setup} setup @returns {string} */
function drawRule({ variant, rules }) {
  const turns = Number(rules.DrawClock);
  return variant !== "chess" && turns > 0 ? `${turns} turns without a capture or a pawn move make a draw.` : "";
}

/** @param {Setup} setup */
export function openGuide(setup) {
  const { title, goal, points } = GUIDES[setup.variant]?.(setup.rules) ?? { title: "Rules", goal: "", points: [] };
  const item = (/** @type {Point} */ [art, heading, text]) =>
    el("li", {}, el("span", { class: "art", "aria-hidden": "true" }, ...art), el("p", {}, el("b", {}, heading), ` ${text}`));
  fill(find("guide-title", HTMLElement), title);
  fill(find("guide-goal", HTMLElement), goal);
  fill(find("guide-points", HTMLElement), ...points.map(item));
  fill(find("guide-draw", HTMLElement), drawRule(setup));
  find("guide", HTMLDialogElement).showModal();
}
