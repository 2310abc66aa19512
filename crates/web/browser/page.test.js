// The page in headless Chromium. CHROMIUM names the browser, if it is not on the path. With SCREENSHOTS naming
// a folder, each view is saved there at each width.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

import { PATIENCE_MS, PROGRAM, eventually, serve } from "./harness.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install Chromium, or name a browser like it in CHROMIUM");

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const server = await serve(["--memory", "512M"]);
after(() => Promise.all([browser.close(), server.stop()]));

/** A tab, and what a test does with it. */
class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @type {(selector: string) => import("playwright-core").Locator} */
  find = (selector) => this.page.locator(selector).filter({ visible: true });
  /** @type {(selector: string, expected: RegExp | string) => Promise<void>} */
  says = (selector, expected) => eventually(async () => (await this.find(selector).allTextContents()).join("|"), expected);
  /** @type {(selector: string, expected: string) => Promise<void>} */
  titles = (selector, expected) => eventually(() => this.find(selector).locator("title").allTextContents(), [expected]);
  /** @type {(selector: string, count: number) => Promise<void>} */
  has = (selector, count) => eventually(() => this.find(selector).count(), count);
  /** @type {(name: string, expected: RegExp | string | null) => Promise<void>} */
  holds = (name, expected) => eventually(async () => new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(name), expected);
  settled = () => this.has("main[aria-busy=false]", 1);

  /** @param {string} selector */
  async click(selector) {
    await this.settled();
    await this.find(selector).click();
  }

  /** @param {string[]} cells */
  async choose(...cells) {
    for (const cell of cells) await this.click(`.board [data-cell="${cell}"]`);
  }

  /** @type {(selector: string, text: string) => Promise<void>} */
  async type(selector, text) {
    await this.settled();
    await this.find(selector).fill(text);
    await this.find(selector).press("Enter");
  }
}

/**
 * Runs `steps` in a new tab, which must raise no error and ask no other host for anything.
 * @param {string} address
 * @param {(tab: Tab) => Promise<void>} steps
 * @param {BrowserContextOptions & {url?: string}} options
 */
async function visit(address, steps, { url = server.url, ...options } = DESKTOP) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && !/status of (400|422)/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => !request.url().replace("blob:", "").startsWith(url) && faults.push(request.url()));
  try {
    await page.goto(`${url}#${address}`);
    await steps(new Tab(page));
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

test("clicking through a game shows every move's worth, and the address holds the state", () =>
  visit("", async (tab) => {
    await tab.says("h2", /^It is a draw/);
    await tab.choose("b2", "b1");
    await tab.says("h2", /^X wins in 5 plies/);
    await tab.says("[data-cell=a3] text, [data-cell=b3] text", "W5|D");
    await tab.holds("moves", "b2 b1");
    await tab.page.reload();
    await tab.says(".history li", "b2|b1");
    await tab.click(".moves [value=b3]");
    await tab.holds("moves", "b2 b1 b3");
    await tab.page.goBack();
    await tab.says(".history li", "b2|b1");
    await tab.click("[data-do=back]");
    await tab.holds("moves", "b2");
    await tab.click("[data-do=restart]");
    await tab.has(".moves button", 9);
  }));

test("every kind of board takes its moves by clicks", () =>
  visit("", async (tab) => {
    /** @type {[string, string, string[], string][]} */
    const games = [
      ["connect4:5x4", "", ["c4", "c4"], "3 3"],
      ["fifteen", "", ["5"], "5"],
      ["clique:5,3", "", ["1-3"], "1-3"],
      ["cube:3,3", "", ["b2.2"], "b2.2"],
      ["morris", "a1 b1 c1 a2 a3 b3", ["c1", "c2"], "a1 b1 c1 a2 a3 b3 c1-c2"],
    ];
    for (const [game, moves, cells, played] of games) {
      await tab.page.goto(`${server.url}#${new URLSearchParams({ game, moves })}`);
      await tab.says("#about", new RegExp(`^${game}`));
      await tab.choose(...cells);
      await tab.holds("moves", played);
    }
    await tab.find("#presets").selectOption("tictactoe+wild");
    await tab.choose("b2");
    await tab.says(".moves button", /^b2=X\w+\|b2=O\w+$/);
    await tab.find("#presets").selectOption("lgame");
    await tab.has(".moves button", 65);
    await tab.choose("d4", "c4", "c3", "c2");
    await tab.has("[data-cell][aria-pressed=true]", 4);
    await tab.has(".moves [value=c2c3c4d2]", 0);
    await tab.click(".moves [value=c2c3c4d4]");
    await tab.holds("moves", "c2c3c4d4");
  }));

test("it works by keyboard", () =>
  visit("", async (tab) => {
    await tab.settled();
    await tab.find("nav a").last().focus();
    for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await tab.page.keyboard.press(key);
    await tab.titles(":focus", "b2: X");
    for (const key of ["ArrowDown", " "]) await tab.page.keyboard.press(key);
    await tab.titles(":focus", "b1: O");
    for (const key of ["Tab", "Enter"]) await tab.page.keyboard.press(key);
    await tab.holds("moves", "b2 b1 a3");
    await tab.find("nav [data-view=tree]").press("Enter");
    await tab.find("[data-node='']").focus();
    for (const key of ["ArrowDown", "Enter"]) await tab.page.keyboard.press(key);
    await tab.holds("open", /^[a-c][1-3]$/);
  }));

test("rules can be edited, and their names stay text", () =>
  visit("", async (tab) => {
    await tab.type("#spec", "tictactoo");
    await tab.says("#error", /did you mean `tictactoe`/);
    await tab.type("#spec", "mnk:4,3,3");
    await tab.says("h2", /^X wins in 7/);
    await tab.click("#edit");
    await eventually(() => tab.find("#rule-text").inputValue(), /in_a_row = 3/);
    await tab.find("#rule-text").fill("board = 3");
    await tab.click("#editor .primary");
    await tab.says("#rule-error", /board/);
    await tab.find("#rule-text").fill('name = "<i>Mine</i>"\ncells = ["<i>", "b&amp", "c"]\n[lines]\nsets = [["<i>", "b&amp"], ["<i>", "c"]]');
    await tab.click("#editor .primary");
    await tab.says("h2", "X wins in 3 plies, starting with <i>.");
    await tab.page.reload();
    await tab.says("#about", /^<i>Mine<\/i>/);
    await tab.choose("<i>", "b&amp");
    await tab.says(".history li", "<i>|b&amp");
    assert.equal(await tab.page.locator("i").count(), 0);
  }));

test("the tree opens and closes, and can be saved", () =>
  visit("view=tree", async (tab) => {
    await tab.has("[data-node]", 4);
    await tab.click("[data-node=b2]");
    await tab.has("[data-node]", 6);
    await tab.click("[data-node='b2 b3']");
    await tab.has("[data-node]", 10);
    await tab.click("[data-node=b2]");
    await tab.has("[data-node]", 4);
    await tab.type("[name=depth]", "9");
    await tab.says("#error", /58,524 nodes/);
    await tab.type("[name=depth]", "2");
    await tab.has("[data-node]", 16);
    const download = tab.page.waitForEvent("download");
    await tab.click("#save");
    assert.match(readFileSync(await (await download).path(), "utf8"), /^<svg.*16 boards/s);
    await tab.find("[name=keep]").selectOption("sound");
    await tab.has("[data-node]", 9);
    await tab.click("[data-node='b2 a3']");
    await tab.click("#visit:text('b2 a3')");
    await tab.says(".history li", "b2|a3");
  }));

test("alpha-beta goes step by step", () =>
  visit("view=search", async (tab) => {
    await tab.says("h2", /^Step 1 of 15\. At the top, X looks for the highest/);
    await tab.click("[data-do=next]");
    await tab.says("h2", /^Step 2 of 15\. After a3, O looks for the lowest/);
    await tab.has("[data-node] text:text-is('cut')", 0);
    await tab.click("[data-do=last]");
    await tab.has("[data-node] text:text-is('cut')", 5);
    await tab.click("[data-do=previous]");
    await tab.says("h2", /^Step 14 .* 1 move is cut off/);
    await tab.find("[name=step]").press("Home");
    await tab.says("h2", /^Step 1 /);
  }));

test("a game against a level ends with its review", () =>
  visit("view=play&level=level:5&seed=1", async (tab) => {
    await tab.says("h2", "Your move.");
    await tab.choose("b2");
    await tab.says("h2", /^O played [ac][13]\. Your move/);
    await tab.click("[data-do=review]");
    await tab.says("#review h2", /Neither side made a mistake/);
    await tab.click("[data-do=back]");
    await tab.holds("played", null);
    await tab.find("[name=you]").selectOption("O");
    await tab.says("h2", /^X played/);
    while ((await tab.settled(), await tab.find(".moves button").count())) await tab.click(".moves button:first-child");
    await tab.says(".side h2", /You lose|It is a draw/);
    await tab.says("#review th", /grade/);
    await tab.click("[data-do=new]");
    await tab.has("#review", 0);
  }));

test("Fifteen and tic-tac-toe move together", () =>
  visit("view=disguise", async (tab) => {
    await tab.says("h2", /magic square/);
    await tab.choose("5");
    await tab.titles(".board [data-cell=b2]", "b2: X");
    await tab.choose("a1");
    await tab.holds("both", /^5 [2468]$/);
    await tab.titles(".board [data-cell=a1]", "a1: O");
    await tab.click("[data-do=restart]");
    await tab.type("[name=second]", "mnk:3,3,2");
    await tab.says("h2", /is not mnk:3,3,2 in disguise/);
    await tab.has(".board", 0);
  }));

test("a rule list is tested", () =>
  visit("view=verify", async (tab) => {
    await tab.says("h2", /loses \d+ of its/);
    await tab.says(".blocks p", /The loss: /);
    await tab.type("[name=list]", "win,block,block-fork,center");
    await tab.click("#rule-names [value=corner]");
    await tab.holds("list", "win,block,block-fork,center,corner");
    await tab.says("h2", /never loses/);
    await tab.type("[name=list]", "win,blok");
    await tab.says("#error", /block/);
  }));

test("counts, arrangements and symmetries can be browsed", () =>
  visit("view=count", async (tab) => {
    await tab.says("tr", /5,478765.*255,16826,830/);
    await tab.type("[name=within]", "2");
    await tab.says("h2", /82 positions/);
    await tab.click("nav [data-view=arrangements]");
    await tab.says("h2", /has 228 /);
    await tab.has(".blocks circle", 228 * 3);
    await tab.type("[name=noughts]", "0");
    await tab.says("h2", /has 16 /);
    await tab.find("[name=listing]").selectOption("inventory");
    await tab.says("h2", /has 2,862 /);
    await tab.click("nav [data-view=symmetry]");
    await tab.says("h2", /has 8 symmetries/);
  }));

test("MENACE is seen to learn", () =>
  visit("view=menace&rounds=1000", async (tab) => {
    await tab.says("h2", /304 boxes\. In 1,000 games/);
    await tab.says(".blocks svg text", /wins/);
    await tab.click("[data-do=learn]");
    await tab.says("h2", /In \d\d games/);
    await tab.click("[data-do=learn]");
    await tab.says("[data-do=learn]", "Watch it learn");
    await tab.holds("rounds", /^\d+$/);
  }));

test("a hard board stays usable, and holds up no other tab", () =>
  visit("game=connect4:9x7", async (hard) => {
    await hard.says(".solving", /0 of 9 moves solved/);
    await visit("", async (easy) => {
      await easy.choose("b2", "b1");
      await easy.says("h2", /^X wins in 5/);
    });
    await hard.says(".solving", /0 of 9 moves solved/);
    await hard.click("[data-do=pause]");
    await hard.says("[data-do=pause]", "Go on");
    await eventually(server.working, 0);
    await hard.click("[data-do=pause]");
    await hard.says("[data-do=pause]", "Stop");
    await hard.choose("e7", "a7", "e7", "a7", "e7");
    await hard.has(".moves .loss b:text-is('L2')", 8);
  }));

test("the easy moves are filled in while a hard one is being solved", () =>
  // Every move but the block loses at once. After the block the board is as good as empty.
  visit("game=mnk:9,9,5&moves=a1+i9+a2+i1+a3+a9+a4", async (tab) => {
    await tab.says(".solving", /73 of 74 moves solved/);
    await tab.has(".moves .loss", 73);
  }));

test("with a table, the answer comes from it", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "loshu-"));
  execFileSync(PROGRAM, ["table", "build", "connect4:5x4", "-o", "small.table"], { cwd: folder });
  // With no time at all, no search could give these.
  const tabled = await serve(["--table", "small.table", "--time", "0"], folder);
  context.after(() => tabled.stop().then(() => rmSync(folder, { recursive: true })));
  /** @param {Tab} tab */
  const steps = async (tab) => {
    await tab.has(".moves .draw", 3);
    await tab.has(".moves .loss", 2);
  };
  await visit("game=connect4:5x4", steps, { ...DESKTOP, url: tabled.url });
  assert.equal((await tabled.ask("show", { game: "sim" })).code, 200);
});

test("the colours follow the system, unless the address says otherwise", () =>
  visit("", async (tab) => {
    const colours = () => tab.page.evaluate(() => [document.body, document.querySelector(".board rect")].map((part) => part && getComputedStyle(part)[part === document.body ? "backgroundColor" : "fill"]));
    const [light, dark] = [["rgb(255, 255, 255)", "rgb(225, 229, 236)"], ["rgb(21, 24, 30)", "rgb(52, 59, 74)"]];
    await eventually(colours, light);
    await tab.page.emulateMedia({ colorScheme: "dark" });
    await eventually(colours, dark);
    await tab.find("[name=theme]").selectOption("light");
    await eventually(colours, light);
  }));

const VIEWS = {
  explore: "moves=b2+b1",
  discs: "game=connect4:5x4&moves=3+3+2&theme=dark",
  edges: "game=sim&moves=1-2+3-4+2-5+1-6",
  layers: "game=cube:3,3&moves=a1.1",
  ls: "game=lgame",
  tree: "view=tree&open=b2;b2+b3",
  search: "view=search&step=10&theme=dark",
  play: "view=play&played=b2+b3+c3+a1+c1+c2+a3&seed=1",
  disguise: "view=disguise&both=5+2+6",
  verify: "view=verify",
  count: "view=count",
  arrangements: "view=arrangements",
  symmetry: "view=symmetry",
  menace: "view=menace",
};

for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  /** @param {Tab} tab */
  const steps = async (tab) => {
    for (const [name, address] of Object.entries(VIEWS)) {
      await tab.page.goto(`${server.url}#${address}`);
      await tab.says("section > h2, .side h2", /\w.*\.$/);
      await tab.settled();
      await tab.has("#error", 0);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width, name);
      const folder = process.env.SCREENSHOTS;
      if (folder) await tab.page.screenshot({ path: join(folder, `${device}-${name}.png`), fullPage: true, animations: "disabled" });
    }
    if (!("hasTouch" in options)) return;
    await tab.find("nav [data-view=explore]").tap();
    await tab.has("#explore", 1);
    await tab.settled();
    await tab.find("#explore [data-cell=b2]").tap();
    await tab.holds("moves", "b2");
  };
  test(`every view fits a ${device}`, () => visit("", steps, options));
}
