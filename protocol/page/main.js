// Puts the page together: the game in play, the lobby, and the buttons around them.

import { ask, request } from "./api.js";
import { confirmChoice } from "./confirm.js";
import { el, find } from "./dom.js";
import { openGuide } from "./guide.js";
import { Lobby } from "./lobby.js";
import { openTab } from "./panels.js";
import { Play } from "./play.js";

/** @import { Catalog, Setup, Side, State } from "./types.js" */

/** How long the browser is given to copy a saved game to the disk. */
const DOWNLOAD_MS = 60_000;

const play = new Play(/** @type {State} */ (await ask("state")), () => lobby.open(play.state));
const catalog = /** @type {Catalog} */ (await ask("catalog"));
const lobby = new Lobby(catalog, start);
const file = find("file", HTMLInputElement);

/** @param {Setup} setup @returns {Promise<boolean>} Whether the game was started. */
async function start(setup) {
  if (!(await mayReplaceGame())) return false;
  play.begin(await ask("new", setup));
  return true;
}

/** Asks before a game is lost, and offers to save it. @returns {Promise<boolean>} */
async function mayReplaceGame() {
  if (!play.isUnsaved) return true;
  const answers = { keep: "Keep playing", discard: "Discard it", save: "Save it first" };
  const answer = await confirmChoice("Leave this game?", "It is not finished, and not saved.", answers);
  if (answer === "save") await save();
  if (answer === "keep") lobby.close();
  return answer === "save" || answer === "discard";
}

async function save() {
  const href = URL.createObjectURL(await (await request("record")).blob());
  el("a", { href, download: `${play.state.setup.variant}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  play.markSaved();
}

async function chooseFile() {
  if (await mayReplaceGame()) file.click();
}

async function openFile() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  // Choosing the same file again must count as a change.
  play.begin(await ask("open", chosen).finally(() => (file.value = "")));
  lobby.close();
}

async function resign() {
  const { players, setup } = play.state;
  const resigns = (/** @type {Side} */ side) => `${players[side].name} resigns`;
  /** @type {Record<string, string>} */
  const sides = setup.you ? { now: "Resign" } : { white: resigns("white"), black: resigns("black") };
  const answer = await confirmChoice("Resign this game?", "", { on: "Play on", ...sides }, "resign");
  if (answer && answer !== "on") await play.send("resign", { side: setup.you ?? answer });
}

/** What each button does, by its id. @type {Record<string, () => unknown>} */
const COMMANDS = {
  new: () => lobby.open(play.state),
  open: chooseFile,
  "lobby-open": chooseFile,
  save,
  rules: () => openGuide(play.state.setup),
  hint: () => play.askHint(),
  undo: () => play.undo(),
  flip: () => play.flip(),
  pause: () => play.togglePause(),
  draw: () => play.send("draw"),
  resign,
  retry: () => ask("state").then((state) => play.show(state)),
  "log-tab": () => openTab("log"),
  "warbands-tab": () => openTab("warbands"),
};

for (const [id, command] of Object.entries(COMMANDS)) {
  find(id, HTMLElement).addEventListener("click", () => play.attempt(command));
}
// The lobby covers the page's own place for a complaint.
file.addEventListener("change", () => (lobby.isOpen ? lobby.attempt(openFile) : play.attempt(openFile)));
find("lobby", HTMLElement).addEventListener("close", () => {
  // Leaving the first dialog accepts the game behind it.
  if (play.state.welcome) play.attempt(() => start({ ...play.state.setup, level: catalog.first_level }));
});

play.show(play.state);
if (play.state.welcome) lobby.open(play.state);
