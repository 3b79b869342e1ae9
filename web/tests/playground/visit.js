// A visitor of the playground.
//
// A control is measured once and then clicked at that position, since a test that found it again could not see it move.

import { deepEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { inRepository, launchChromium } from "../support.js";

export const PAGE = pathToFileURL(inRepository("target/web/playground.html")).href;
export const WIDE = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
/** Only a page that is stuck takes so long. */
const PATIENCE = 120_000;

const browser = await launchChromium();
after(() => browser.close());

export const scenarioOf = (...rows) => `map = '''\n${rows.join("\n")}\n'''\n`;

/** A first visit, in a new profile. Any error in a page, or request to a network, fails the test. */
export async function visit(context, { url = PAGE, device = WIDE, storage } = {}) {
  const profile = await browser.newContext(device);
  const faults = [];
  profile.setDefaultTimeout(PATIENCE);
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  context.after(async () => {
    await profile.close();
    deepEqual(faults, []);
  });
  const tab = await new Tab(await profile.newPage()).go(url);
  if (!storage) return tab;
  await tab.page.evaluate((entries) => {
    for (const area of [localStorage, sessionStorage]) area.clear();
    Object.assign(localStorage, entries);
  }, storage);
  return tab.reload();
}

class Tab {
  #spots = new Map();

  constructor(page) {
    this.page = page;
  }

  async go(url) {
    await this.page.goto(url);
    await this.headline();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.headline();
    return this;
  }

  async secondTab(url = PAGE) {
    return new Tab(await this.page.context().newPage()).go(url);
  }

  async headline() {
    await this.page.waitForSelector('body[aria-busy="false"]:not(:has(#pad[aria-busy="true"]))');
    return this.text("#headline");
  }

  text = (selector) => this.page.textContent(selector);
  value = (selector) => this.page.inputValue(selector);
  scenario = () => this.value("#scenario");
  ownMaps = () => this.page.locator('#maps [label="Your maps"] option').allTextContents();

  /** Waits for some text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).waitFor();
  }

  /** The middle of a control, where it was when this tab first looked. */
  async spot(selector) {
    if (!this.#spots.has(selector)) {
      await this.page.waitForSelector(selector);
      const { x, y, width, height } = await this.page.locator(selector).boundingBox();
      this.#spots.set(selector, [x + width / 2, y + height / 2]);
    }
    return this.#spots.get(selector);
  }

  async click(selector) {
    await this.page.mouse.click(...(await this.spot(selector)));
    return this.headline();
  }

  settings = (name) => this.click(`#tabs [value=${name}]`);

  async choose(selector, option) {
    await this.page.selectOption(selector, option);
    return this.headline();
  }

  async write(scenario) {
    await this.page.fill("#scenario", scenario);
    return this.headline();
  }

  /** Types over what a box holds. */
  async type(selector, text) {
    await this.click(selector);
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.type(text);
  }

  async enter(selector, text) {
    await this.type(selector, text);
    return this.press("Tab");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    return this.headline();
  }

  /** Where some cells lie now, on a map of squares that is `width` cells wide. */
  async cells(width, ...cells) {
    const { x, y, width: length } = await this.page.locator("#stage g[shape-rendering]").boundingBox();
    return cells.map(([column, row]) => [x + ((column + 0.5) * length) / width, y + ((row + 0.5) * length) / width]);
  }

  async drag(width, ...cells) {
    const { mouse } = this.page;
    for (const [at, position] of (await this.cells(width, ...cells)).entries()) {
      await mouse.move(...position);
      if (at === 0) await mouse.down();
    }
    await mouse.up();
    return this.headline();
  }

  /** Chooses files, by name and content. */
  pick(files) {
    return this.page.setInputFiles("#file", Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) })));
  }

  /** The same, for files that make a map of this name. */
  async open(title, files) {
    await this.pick(files);
    await this.page.waitForFunction((name) => document.querySelector("#maps").value === name, title);
    return this.headline();
  }

  async askToSave(kind) {
    await this.page.mouse.click(...(await this.spot("#save summary")));
    await this.page.mouse.click(...(await this.spot(`#save [value=${kind}]`)));
  }

  async save(kind) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.askToSave(kind)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  async link() {
    await this.click("#share");
    await this.page.waitForSelector("#link");
    return this.value("#link");
  }

  async shoot(name) {
    const path = `${process.env.SCREENSHOTS}/${name}-${this.page.viewportSize().width}.png`;
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path, fullPage: this.page.viewportSize().width < 900 });
  }
}
