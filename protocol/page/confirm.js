// A question that must be answered before something is lost.

import { el, fill, find } from "./dom.js";

/**
 * @param {string} title
 * @param {string} text
 * @param {Record<string, string>} answers Each button's label. The first is the safe one, and has the focus.
 * @param {string} [name] What the buttons' ids start with.
 * @returns {Promise<string>} The answer's key; blank if the question was dismissed.
 */
export function confirmChoice(title, text, answers, name = "confirm") {
  const dialog = find("confirm", HTMLDialogElement);
  const choice = (/** @type {[string, string]} */ [value, label], /** @type {number} */ index) =>
    el("button", { id: `${name}-${value}`, value, class: index > 0 && "primary" }, label);
  fill(find("confirm-title", HTMLElement), title);
  fill(find("confirm-text", HTMLElement), text);
  fill(find("confirm-answers", HTMLElement), ...Object.entries(answers).map(choice));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
