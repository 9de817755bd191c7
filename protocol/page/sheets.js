// Adds warband sheets from the player's own files, for new games of Trickster's Chess.

import { ask, messageOf } from "./api.js";
import { fill, find } from "./dom.js";

/** @import { Lobby } from "./lobby.js" */

/** Each sheet's title, by its name. @type {Map<string, string>} */
const added = new Map();

/** @param {File} file */
async function add(file) {
  /** @type {{name: string, title: string}} */
  const { name, title } = await ask("sheet", file).catch((error) => {
    throw new Error(messageOf(error).replace(/^the file/, () => file.name));
  });
  added.set(name, title);
  fill(find("sheets-added", HTMLElement), `Added: ${[...added.values()].join(", ")}`);
}

/** @param {Lobby} lobby */
export function offerSheets(lobby) {
  const input = find("sheet-files", HTMLInputElement);
  find("add-sheets", HTMLElement).addEventListener("click", () => input.click());
  input.addEventListener("change", () => lobby.attempt(async () => {
    const files = [...(input.files ?? [])];
    // Choosing the same file again, once it has been mended, must count as a change.
    input.value = "";
    for (const file of files) await add(file);
  }));
}
