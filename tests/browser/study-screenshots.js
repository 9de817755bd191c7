// Pictures of the study's screens, at every size or those named: node study-screenshots.js FOLDER [SIZE…]

import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LAPTOP, PHONE, Player, launchBrowser } from "./harness.js";
import { PHONE_ON_ITS_SIDE, TABLET } from "./screens.js";

const saved = (variant) => JSON.parse(readFileSync(new URL(`../games/${variant}.jsonl`, import.meta.url), "utf8"));

async function tour(player, shoot) {
  const { page } = player;
  const analysed = () => page.waitForSelector("#analysis:not(.stale) #depth");
  const stepTo = async (words) => {
    await page.locator("#log li", { hasText: words }).first().click();
    await page.waitForSelector("#analysis.stale", { state: "attached" });
    await analysed();
  };
  await page.check("[name=variant][value=trickster]");
  await shoot("sheets");
  await player.open(saved("battle"));
  await shoot("ended");
  await page.click("[data-key=review]");
  await page.waitForSelector("#verdict", { timeout: 120_000 });
  await page.click("#mistakes button");
  await shoot("review");
  await page.click("#analysis-tab");
  await stepTo(/attacks/);
  await shoot("mix");
  await page.click("#step-back");
  await page.click(".lines .line:nth-child(3):not(.stale *):not(:has(.mix))");
  await analysed();
  await page.click("#roll-out");
  await page.waitForSelector("#rolled");
  await shoot("rollout");
  await page.click("#study-edit");
  await shoot("editor-battle");
  await page.keyboard.press("Escape");
  await page.click("#study-link");
  await shoot("links");
  await page.keyboard.press("Escape");

  await player.open(saved("trickster"));
  await page.click("#study");
  await stepTo(/attacks/);
  await shoot("belief");
  await page.click("#study-edit");
  await shoot("editor-trickster");
  await page.goto(`${player.address}#variant=chance&moves=dice:5/2_e2e4_e7e5`);
  await page.keyboard.press("Escape");
  await page.waitForSelector("#analysis section:nth-of-type(3)");
  await shoot("roll");

  const buffer = Buffer.from('{"format":1,"variant":"battle","white":"You","black":"Stockfish level 4","events":[]}');
  await page.setInputFiles("#file", { name: "game.jsonl", mimeType: "text/plain", buffer });
  await page.waitForSelector("#opponent[open]");
  await shoot("opponent");
}

const [folder, ...sizes] = process.argv.slice(2);
if (!folder) throw new Error("name a folder for the pictures");
mkdirSync(folder, { recursive: true });

const browser = await launchBrowser();
for (const [size, screen] of Object.entries({ laptop: LAPTOP, tablet: TABLET, phone: PHONE, side: PHONE_ON_ITS_SIDE })) {
  if (sizes.length && !sizes.includes(size)) continue;
  const player = await Player.sit(browser, ["--nodes", "2000"], screen);
  const shoot = async (name) => {
    await player.page.waitForTimeout(300);
    await player.page.evaluate(() => scrollTo(0, 0));
    const fullPage = size === "phone" && !(await player.page.$("dialog[open]"));
    await player.page.screenshot({ path: join(folder, `${size}-${name}.png`), fullPage });
  };
  await tour(player, shoot).finally(() => player.leave());
}
await browser.close();
