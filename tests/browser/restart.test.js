// What outlives a run of `astragal gui`, and what must not.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { atTheBoard } from "./suite.js";

const folder = mkdtempSync(join(tmpdir(), "astragal-"));
after(() => rmSync(folder, { recursive: true }));

/** An engine that never answers `go`, and notes each one. */
writeFileSync(join(folder, "deaf.sh"), `while read -r line; do case $line in
  uci) echo 'id name Deaf'; echo uciok ;; isready) echo readyok ;; go*) echo go >> '${folder}/told' ;;
esac; done`);
const DEAF = ["--engine", `sh '${folder}/deaf.sh'`];

const move = (player, from, to) => player.square(from).dragTo(player.square(to));

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  return { name: "game.jsonl", mimeType: "text/plain", buffer: readFileSync(await download.path()) };
}

atTheBoard("a saved game is opened against the same engine at the same level", async (player, page) => {
  await page.fill("[name=level]", "2");
  await player.start({ variant: "battle" });
  await player.turn(() => move(player, "e2", "e4"));
  const file = await save(page);
  await player.restart(DEAF);
  await player.reload();
  const { setup, players } = await player.turn(() => page.setInputFiles("#file", file));
  assert.deepEqual([setup.level, setup.engines.black, players.black.name], [2, 1, "Astragal"]);
  assert.match(await page.textContent("#far"), /Astragal\s*level 2/);
});

atTheBoard("if its engine is not there, or its level is not named, the player is asked", async (player, page) => {
  await player.start({ variant: "battle" });
  const file = await save(page);
  await player.restart([]);
  await player.reload();
  await page.waitForSelector("#lobby[open]");
  const released = Buffer.from('{"format":1,"variant":"battle","white":"You","black":"Astragal","events":["e2e4"]}');
  for (const [buffer, doubt] of [[file.buffer, /against Deaf, which is not here/], [released, /at which level Astragal/]]) {
    await page.setInputFiles("#file", { ...file, buffer });
    await page.waitForSelector("#opponent[open]");
    assert.match(await page.textContent("#opponent-doubt"), doubt);
    assert.ok((await player.ask("record")).events.length <= 1);
    await page.selectOption("#opponent-level", "5");
    const { setup, players } = await player.turn(() => page.click("#opponent-done"));
    assert.deepEqual([setup.level, players.black.name], [5, "Astragal"]);
  }
}, { args: DEAF });

atTheBoard("a tab kept over a restart says that its game is gone, and offers the lobby", async (player, page) => {
  // The new run's game has the very version that the page knows.
  await player.restart(["--variant", "battle"]);
  await move(player, "e2", "e4");
  await page.waitForSelector("#fault:has-text('this game is gone')");
  assert.deepEqual((await player.ask("record")).events, []);
  await page.click("#to-lobby");
  await page.waitForSelector("#lobby[open]");
  await player.start({ variant: "chess" });

  await player.stopServer();
  await move(player, "e2", "e4");
  await page.waitForSelector("#fault:has-text('lost touch')");
  await player.restart([]);
  await page.click("#retry");
  await page.waitForSelector("#fault:has-text('this game is gone')");
  await page.click("#new");
  await page.click("text=Start game");
  await page.waitForSelector("#fault", { state: "hidden" });
  assert.equal((await player.turn(() => move(player, "e2", "e4"))).step, 2);
}, { args: ["--variant", "battle"] });

atTheBoard("a new game never waits for an engine that ignores go", async (player, page) => {
  await player.start({ variant: "battle" });
  await move(player, "e2", "e4");
  const isAsked = () => readFileSync(join(folder, "told"), { flag: "a+" }).length > 0;
  while (!isAsked()) await page.waitForTimeout(20);
  await page.click("#new");
  await page.selectOption("#black-engine", "Astragal");
  await player.start({ variant: "battle" });
  assert.equal((await player.turn(() => move(player, "e2", "e4"))).step, 2);
}, { args: DEAF });
