// Pictures of every screen, at every size or those named: node screenshots.js FOLDER [SIZE…]
// The README's is FOLDER/readme-battle.png.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { LAPTOP, PHONE, Player, launchBrowser } from "./harness.js";
import { PHONE_ON_ITS_SIDE, SMALL_PHONE, TABLET } from "./screens.js";

const OPENING = "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 d2d4 e5d4 dice:2/5 e1g1 f8c5 c1g5 d7d6 b1c3 c8g4".split(" ");
const BATTLE = { variant: "battle", events: [...OPENING, "g5f6", "wager:2/0", "dice:35/46", "d8f6", "wager:1/2", "dice:35/26"] };
const TRICKSTER = {
  variant: "trickster",
  rules: { Warbands: "all" },
  start: "fen 1kr5/pppq1r2/2nb1pp1/3ppb1n/2PPP3/1QNB1NP1/PP1B1P2/KR2R3 w - - 0 9 " +
    "warbands=ember:1,3,5,7,9,12/iron:1,2,5,8,9,12 hands=3,7/2,8 burnt=2,10/4,11",
  events: ["e4f5", "card:3/8", "draw:9/6", "a7a6"],
};
const WITH_MODIFIERS = "warbands=barbican:1,2,3,6,a,b/iron:1,2,5,8,9,12";
const CHANCE = { variant: "chance", start: "fen r3r1k1/pP3ppp/8/8/8/2N5/P2P1PPP/R3KB1R w - - 0 20" };

async function tour(player, shoot) {
  const { page } = player;
  const hint = async () => {
    await page.click("#hint");
    await page.waitForSelector(".hint");
  };
  await shoot("lobby");
  await page.check("[name=you][value=both]");
  await shoot("lobby-two");
  for (const game of ["battle-king", "chance", "trickster"]) {
    await page.check(`[name=variant][value=${game}]`);
    await page.click("#lobby-rules");
    await shoot(`guide-${game}`);
    await page.keyboard.press("Escape");
  }
  await player.start({ variant: "trickster" });
  await hint();
  await shoot("warband");
  await player.turn(() => page.click("text=Plain deck"));
  await page.click("[data-key=add-Q]");
  await shoot("army");
  await page.click("[data-key=drop-Q]");
  const { options } = await player.turn(() => page.click("text=Seal army"));
  await player.choose(options[0]);
  await shoot("deploy");

  await player.open(TRICKSTER);
  await player.square("c3").click();
  await shoot("trick");
  await player.turn(() => player.square("d5").click());
  await hint();
  await page.click("#warbands-tab");
  await shoot("card");

  await player.open(BATTLE);
  await player.square("c4").click();
  await shoot("fight");
  await player.turn(() => player.square("f7").click());
  await shoot("wager");

  await player.open({ ...CHANCE, events: ["dice:111", "dice:6453625146/1243512431"] });
  await shoot("remove");
  await player.open({ ...CHANCE, events: ["dice:246", "f1e2", "dice:2", "e8e2", "dice:456/123", "dice:6"] });
  await player.square("b7").click();
  await shoot("roll");
  await player.square("a8").click();
  await shoot("promotion");
  await page.keyboard.press("Escape");
  await twoPeople(player, shoot);
  await page.click("#resign");
  await shoot("resign");
  await player.turn(() => page.click("#resign-black"));
  await shoot("over");
  await page.goto(`${player.address}rules.html`);
  await shoot("rules");
}

async function twoPeople(player, shoot) {
  const { page } = player;
  const press = (key) => player.turn(() => page.click(`[data-key="${key}"]`));
  const attack = async (from, to) => {
    await player.square(from).click();
    await player.turn(() => player.square(to).click());
  };
  const pair = { white: "Ann", black: "Ben", two_people: true };
  await player.open({ ...TRICKSTER, ...pair, start: TRICKSTER.start.replace(/warbands=\S+/, WITH_MODIFIERS) });
  await shoot("two-move");
  await press("peek");
  await attack("c3", "d5");
  await shoot("two-card");
  await press("card:top");
  await shoot("two-handover");

  await player.open({ ...BATTLE, ...pair, rules: { BattleGoal: "king", FailedAttack: "retreats" } });
  await player.turn(() => page.click("#draw"));
  await shoot("two-draw");
  await press("decline");
  await attack("d1", "d4");
  await shoot("two-wager");

  const real = { ...pair, real_board: true };
  await player.open({ ...TRICKSTER, ...real, start: TRICKSTER.start.replace(/ hands.*/, ""), events: [] });
  await shoot("real-deal");
  await press("look");
  await page.click('[data-key="card:3"]');
  await shoot("real-hand");
  await player.open({ ...TRICKSTER, ...real, start: TRICKSTER.start.replace(/ hands=\S+/, ""), events: ["e4f5"] });
  await shoot("real-card");
  await player.open({ ...CHANCE, ...real, events: ["dice:111"] });
  await page.click("[data-key=face-5]");
  await shoot("real-mate");
  await player.open({ ...CHANCE, ...real, events: ["dice:246", "f1e2"] });
  await page.click("#hint");
  await page.waitForSelector(".hint");
  await shoot("real-roll");
}

async function cover(player, shoot) {
  await player.start({ variant: "battle" });
  await player.open({ ...BATTLE, rules: { BattleGoal: "king" } });
  await player.choose({ from: "d1", to: "d4" });
  await shoot("battle");
}

const [folder, ...sizes] = process.argv.slice(2);
if (!folder) throw new Error("name a folder for the pictures");
mkdirSync(folder, { recursive: true });

const browser = await launchBrowser();
for (const [size, screen, visit] of [
  ["laptop", LAPTOP, tour],
  ["tablet", TABLET, tour],
  ["phone", PHONE, tour],
  ["small", SMALL_PHONE, tour],
  ["side", PHONE_ON_ITS_SIDE, tour],
  ["readme", { viewport: { width: 1140, height: 800 }, deviceScaleFactor: 1.5 }, cover],
]) {
  if (sizes.length && !sizes.includes(size)) continue;
  const player = await Player.sit(browser, ["--nodes", "5000"], screen);
  const shoot = async (name) => {
    // The bar follows a moment after the board.
    await player.page.waitForTimeout(200);
    await player.page.evaluate(() => scrollTo(0, 0));
    await player.page.screenshot({ path: join(folder, `${size}-${name}.png`) });
  };
  await visit(player, shoot).finally(() => player.leave());
}
await browser.close();
