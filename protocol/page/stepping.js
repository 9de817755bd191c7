// The arrow keys and the log, as ways of stepping through a game.

import { find } from "./dom.js";

/** @typedef {{by: number} | {at: number}} Step So many events on or back, or to where so many have been played. */

/** @type {Record<string, Step | undefined>} */
const KEYS = { ArrowLeft: { by: -1 }, ArrowRight: { by: 1 }, Home: { at: 0 }, End: { at: Infinity } };

/** @param {() => boolean} isStudying @param {(to: Step) => void} step */
export function listenForSteps(isStudying, step) {
  const [board, log] = [find("board", HTMLElement), find("log", HTMLElement)];
  /** What the pointer pressed last, which then has the focus though no key put it there. @type {EventTarget | null} */
  let pressed = null;
  let hasTabbedToBoard = false;

  window.addEventListener("pointerdown", ({ target }) => ([pressed, hasTabbedToBoard] = [target, false]));
  board.addEventListener("keyup", ({ key }) => (hasTabbedToBoard ||= key === "Tab"));
  window.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const to = KEYS[key];
    if (!to || !(target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches("input, select, textarea") || document.querySelector("dialog[open]")) return;
    // Whoever plays by the keyboard needs the arrows to move over the board.
    const isSteering = board.contains(target) && (isStudying() ? hasTabbedToBoard : target !== pressed);
    if (isSteering || (!isStudying() && (key !== "ArrowLeft" || log.children.length === 0))) return;
    event.preventDefault();
    event.stopPropagation();
    step(to);
  }, { capture: true });

  log.addEventListener("click", ({ target }) => {
    const entry = target instanceof Element && target.closest("li");
    if (entry && getSelection()?.isCollapsed !== false) step({ at: [...log.children].indexOf(entry) + 1 });
  });
}
