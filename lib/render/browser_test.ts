// The replay page in a real browser: npm run test:browser
import { afterAll, afterEach, beforeAll, expect, test } from "@jest/globals";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SHIPPED } from "../problems/mod.ts";
import { launchChromium } from "../testing/browser.ts";
import { folderWith } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";
import { generated } from "../testing/solving.ts";

const PHONE = { width: 360, height: 640 };
let browser;
let complaints = [];

beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());
afterEach(() => expect(complaints).toEqual([]));

async function open(args, { viewport = { width: 1280, height: 720 }, input = "" } = {}) {
  const path = join(folderWith(), "replay.html");
  expect(script("trace", [...args, "--html", path], { input }).status).toBe(0);
  const url = pathToFileURL(path).href;
  const page = await browser.newPage({ viewport, offline: true });
  complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  await page.clock.install();
  await page.goto(url);
  await page.clock.pauseAt(Date.now() + 60_000);
  return page;
}

const said = async (page) =>
  `${await page.textContent("#count")}: ${await page.textContent("#step")}`.trim();

test("the board shows every piece on its square, Betty's heading, and what changed", async () => {
  const page = await open(["chessboard-dance", "--case", "statement-sample"]);
  await page.locator("#slider").fill("2");
  expect(await said(page)).toBe("2 / 9: move 2 pushes 3, r falls off");
  // Read back from where things are on the screen.
  const squares = (selector) =>
    page.$$eval(selector, (all) => {
      const board = document.querySelector(".light").getBoundingClientRect();
      return all.map((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        const line = (offset) => Math.floor((8 * offset) / board.width);
        return `${line(y + height / 2 - board.y)},${line(x + width / 2 - board.x)}`;
      });
    });
  expect(await squares(".piece.black")).toEqual(["0,5", "1,1", "1,7", "3,4", "4,0", "4,2", "5,5"]);
  expect(await squares(".piece.white")).toEqual([
    "1,4",
    "2,0",
    "2,6",
    "2,7",
    "3,5",
    "3,7",
    "4,4",
    "5,7",
  ]);
  expect(await squares(".walker")).toEqual(["2,5"]);
  expect((await squares("rect.changed")).sort()).toEqual(["2,4", "2,5", "2,6", "2,7"]);
  await page.keyboard.press("ArrowRight");
  expect(await page.getAttribute(".walker", "transform")).toBe("rotate(180)");
});

test("keys, buttons, play and the choice of dataset move through the steps", async () => {
  const page = await open(["flipper", "--case", "statement-sample"]);
  const count = () => page.textContent("#count");
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  expect(await said(page)).toBe("2 / 4: R turns 2 cards onto card 3");
  const changed = await page.$$eval(".pile.changed .card", (cards) =>
    cards.sort((a, b) => a.offsetTop - b.offsetTop).map((card) => card.ariaLabel),
  );
  expect(changed).toEqual(["4, face up", "5, face down", "3, face up"]);

  await page.selectOption("#dataset", "Dataset 2");
  expect(await said(page)).toBe("0 / 9: start");
  await page.click("#play");
  await page.clock.runFor(1900);
  await page.click("#play");
  await page.clock.runFor(5000);
  expect(await count()).toBe("3 / 9");
  await page.click("#back");
  expect(await page.inputValue("#slider")).toBe("2");
  await page.click("#play");
  await page.clock.runFor(60_000);
  expect([await count(), await page.textContent("#play")]).toEqual(["9 / 9", "Play"]);
});

test.each(SHIPPED)(
  "$name at its largest fits a phone, with text that can be read",
  async (problem) => {
    const page = await open([problem.name], {
      viewport: PHONE,
      input: generated(problem, { shape: "max", datasets: 1 }),
    });
    const last = Number(await page.getAttribute("#slider", "max"));
    for (const step of [0, 1, last >> 2, last >> 1, last]) {
      await page.locator("#slider").fill(String(step));
      const boxes = await page.$$eval(".card, .piece, .number, .axis, nav > *", (all) =>
        all.map((each) => each.getBoundingClientRect().toJSON()),
      );
      expect(boxes.length).toBeGreaterThanOrEqual(5);
      const isOutside = ({ left, right, top, bottom }) =>
        left < 0 || top < 0 || right > PHONE.width || bottom > PHONE.height;
      expect(boxes.filter((box) => isOutside(box) || box.height < 10)).toEqual([]);
    }
  },
);

test("a file's name stays text", async () => {
  const name = `<img src=x onerror="alert(1)">&amp;.txt`;
  const page = await open(["flipper", join(folderWith({ [name]: "2 UU R 1 1 0" }), name)]);
  expect(await page.textContent("h1 small")).toBe(name);
  expect(await page.locator("img").count()).toBe(0);
});
