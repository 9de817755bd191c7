// Puts the page together: the game in play, the lobby, and the buttons around them.

import { ask, request } from "./api.js";
import { confirmChoice } from "./confirm.js";
import { el, find } from "./dom.js";
import { openGuide } from "./guide.js";
import { Lobby } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { settleOpponent } from "./opponent.js";
import { openTab } from "./panels.js";
import { Play, complain } from "./play.js";
import { offerSheets } from "./sheets.js";
import { Study } from "./study.js";

/** @import { Catalog, Setup, Side, State } from "./types.js" */

/** How long the browser is given to copy a saved game to the disk. */
const DOWNLOAD_MS = 60_000;

/** Without these there is no page, and all that can be done is to say why. @param {unknown} error @returns {never} */
function giveUp(error) {
  complain(error);
  find("retry", HTMLElement).addEventListener("click", () => location.reload());
  throw error;
}

/** @type {Catalog} */
const catalog = await ask("catalog").catch(giveUp);
const play = new Play(
  await settleOpponent(await ask("state"), catalog).catch(giveUp),
  () => lobby.open(play.state),
  () => play.attempt(() => study.openGame(Infinity, "review")),
);
const lobby = new Lobby(catalog, start);
const study = new Study(play, lobby);
offerSheets(lobby);
const file = find("file", HTMLInputElement);

/** @param {Setup} setup @returns {Promise<boolean>} Whether the game was started. */
async function start(setup) {
  if (!(await mayReplaceGame())) return false;
  begin(await ask("new", setup));
  return true;
}

/** @param {State} first */
function begin(first) {
  study.leave();
  play.begin(first);
}

/** The server may be of another release by now, so the page is loaded afresh. */
function leaveGoneGame() {
  remember("tab", "lobby", true);
  location.reload();
}

/** Asks before a game is lost, and offers to save it. @returns {Promise<boolean>} */
async function mayReplaceGame() {
  if (!play.isUnsaved || !find("to-lobby", HTMLElement).hidden) return true;
  const answers = { keep: "Keep playing", discard: "Discard it", save: "Save it first" };
  const answer = await confirmChoice("Leave this game?", "It is not finished, and not saved.", answers);
  if (answer === "save") await saveGame();
  if (answer === "keep") lobby.close();
  return answer === "save" || answer === "discard";
}

/** @param {string} record */
function download(record) {
  const href = URL.createObjectURL(new Blob([record.trim(), "\n"], { type: "application/jsonl" }));
  el("a", { href, download: `${JSON.parse(record).variant}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

async function saveGame() {
  download(await (await request("record")).text());
  play.markSaved();
}

async function chooseFile() {
  if (await mayReplaceGame()) file.click();
}

async function openFile() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  // Choosing the same file again must count as a change.
  const opened = await ask("open", chosen).finally(() => (file.value = ""));
  play.suspend();
  begin(await settleOpponent(opened, catalog).catch(() => opened));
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
  save: () => (study.record === null || study.isOwn ? saveGame() : download(study.record)),
  rules: () => openGuide(play.state.setup),
  hint: () => play.askHint(),
  undo: () => play.undo(),
  flip: () => play.flip(),
  pause: () => play.togglePause(),
  draw: () => play.send("draw"),
  resign,
  retry: () => ask("state").then((state) => play.show(state)),
  "to-lobby": leaveGoneGame,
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
  if (play.state.welcome && study.record === null) play.attempt(() => start({ ...play.state.setup, level: catalog.first_level }));
});

play.show(play.state);
const wantsLobby = play.state.welcome || recall("tab", "lobby") === "true";
remember("tab", "lobby", false);
play.attempt(async () => (await study.openLink()) || (wantsLobby && lobby.open(play.state)));
