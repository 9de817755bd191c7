// Links to a game or a position. All that they hold comes after their `#`, which no host is sent.

import { button, el, fill, find } from "./dom.js";

/** @returns {{text: string, at: number} | null} The link that the page's address is, if it is one. */
export function takeLink() {
  if (!location.hash.startsWith("#variant=")) return null;
  return { text: location.hash, at: Number(/&at=(\d+)/.exec(location.hash)?.[1] ?? Infinity) };
}

/** @param {string} name @param {string} label @param {string} fragment @returns {HTMLElement} */
function linkField(name, label, fragment) {
  const value = `${location.origin}${location.pathname}#${fragment}`;
  const field = el("input", { id: `${name}-link`, value, readonly: true });
  const copy = button({}, async () => {
    field.select();
    // A page that is not on https has no clipboard, and then the selected text is the user's to copy.
    const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    fill(copy, copied ? "Copied" : "Selected");
  }, "Copy");
  return el("div", { class: "link" }, el("label", { for: field.id }, label), field, copy);
}

/** @param {string} game @param {string} position What follows each link's `#`. */
export function offerLinks(game, position) {
  fill(find("link-fields", HTMLElement), linkField("game", "The game", game), linkField("position", "This position", position));
  find("links", HTMLDialogElement).showModal();
}
