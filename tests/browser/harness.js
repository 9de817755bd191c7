// Starts Chromium and `astragal gui` or a host of the static site, and works the page as a player would.
// ASTRAGAL and CHROMIUM name the two programs, if they are not in their usual places.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Host } from "./host.js";

export const ASTRAGAL = process.env.ASTRAGAL ?? fileURLToPath(new URL("../../target/debug/astragal", import.meta.url));

const SEED = "11";

/** A page that has loaded must still ask for its game, and heeds no control until it has drawn it. */
const DRAWN = "body[data-version]";

export const LAPTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/** The last limit of nodes among some flags. */
const nodesIn = (args) => args.findLast((_, index) => args[index - 1] === "--nodes") ?? "300";

export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("found no Chromium on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Player {
  /** What the page has thrown or logged as an error. */
  errors = [];
  #hasStoppedServer = false;

  /** Of the flags of `astragal gui`, the static site takes `--nodes` alone. */
  static async sit(browser, args, screen = LAPTOP, site = false) {
    const player = new Player();
    if (site) player.address = (player.host = await Host.start()).address;
    else await player.#serve("0", args);
    const page = (player.page = await browser.newPage({ ...screen, reducedMotion: "reduce" }));
    page.on("pageerror", (error) => player.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !player.#expects(message.text())) player.errors.push(message.text());
    });
    await page.addInitScript(() => localStorage.setItem("pace", "0"));
    await page.goto(site ? `${player.address}?seed=${SEED}&nodes=${nodesIn(args)}` : player.address);
    await page.waitForSelector(DRAWN);
    return player;
  }

  /**
   * The browser logs each refusal, such as that of a bar asked for too late, and each request that a
   * server left unanswered when it was stopped.
   */
  #expects(logged) {
    return /status of 40[09]/.test(logged) || (this.#hasStoppedServer && /status of 410|net::ERR_/.test(logged));
  }

  async #serve(port, args) {
    const flags = args.filter((arg, index) => ![arg, args[index - 1]].includes("--nodes"));
    const stdio = ["ignore", "pipe", "inherit"];
    this.server = spawn(ASTRAGAL, ["gui", "--port", port, "--seed", SEED, "--nodes", nodesIn(args), ...flags], { stdio });
    await once(this.server, "spawn");
    const { value: greeting } = await this.server.stdout[Symbol.asyncIterator]().next();
    this.address = /http:\S+/.exec(greeting)[0];
  }

  async stopServer() {
    this.#hasStoppedServer = true;
    if (this.server?.kill()) await once(this.server, "exit");
  }

  /** Starts another run of `astragal gui` at the same address, and leaves the page as it is. */
  async restart(args) {
    await this.stopServer();
    await this.#serve(new URL(this.address).port, args);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector(DRAWN);
    return this.ask("state");
  }

  async leave() {
    await this.page.close();
    await this.stopServer();
    this.host?.stop();
  }

  async ask(route) {
    if (this.host) return this.page.evaluate(async (route) => (await import("./api.js")).ask(route), route);
    return (await fetch(`${this.address}api/${route}`, { headers: { Connection: "close" } })).json();
  }

  /** Does something that changes the game, and waits until the player is wanted again. */
  async turn(deed) {
    const { page } = this;
    const version = await page.evaluate(() => document.body.dataset.version);
    await deed();
    await page.waitForFunction((old) => {
      const fault = document.querySelector("#fault-text").textContent;
      if (fault) throw new Error(fault);
      const { version, waiting } = document.body.dataset;
      return version !== old && (waiting === "you" || waiting === "nobody");
    }, version);
    return this.ask("state");
  }

  start({ variant, you = "white", position = "", rules = {}, names = {}, realBoard = false }) {
    const { page } = this;
    return this.turn(async () => {
      if (await page.isHidden("#lobby")) await page.click("#new");
      await page.check(`[name=variant][value=${variant}]`);
      await page.check(`[name=you][value=${you}]`);
      for (const [side, name] of Object.entries(names)) await page.fill(`[name=${side}-name]`, name);
      if (await page.isVisible("[name=real-board]")) await page.setChecked("[name=real-board]", realBoard);
      if (await page.isHidden("[name=position]")) await page.click("summary");
      await page.fill("[name=position]", position);
      for (const [name, value] of Object.entries(rules)) await page.selectOption(`[name=${name}]`, value);
      await page.click("text=Start game");
      if (await page.isVisible("#confirm")) await page.click("#confirm-discard");
    });
  }

  /** Opens a record made of these fields. */
  open(fields) {
    const buffer = Buffer.from(JSON.stringify({ format: 1, white: "You", ...fields }));
    return this.turn(() => this.page.setInputFiles("#file", { name: "game.jsonl", mimeType: "text/plain", buffer }));
  }

  square(name) {
    return this.page.locator(`[data-square=${name}]`);
  }

  targets() {
    return this.page.$$eval(".target", (cells) => cells.map((cell) => cell.dataset.square));
  }

  /** A plain click of the mouse. It waits only for a control that has just appeared under the last. */
  async click(selector) {
    const [x, y] = await this.page.evaluate(async (selector) => {
      const control = document.querySelector(selector);
      while (control.hasAttribute("data-held")) await new Promise((resolve) => setTimeout(resolve, 20));
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector);
    await this.page.mouse.click(x, y);
  }

  /** Makes one of the state's options by clicks. */
  choose({ event, from, to, role }) {
    return this.turn(async () => {
      if (!to) return this.click(`[data-key="${event}"]`);
      if (from) await this.click(`[data-square=${from}]`);
      else if (role) await this.click(`.tray [data-key=${role}]`);
      await this.click(`[data-square=${to}]`);
      if (from && role) await this.click(`#promotions button:nth-child(${"QRBN".indexOf(role) + 1})`);
    });
  }
}
