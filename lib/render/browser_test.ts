// The replay page in a real browser, opened from file:// as users open it: npm run test:browser
import { afterAll, afterEach, beforeAll, expect, test } from "@jest/globals";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { loadCase } from "../cases/case.ts";
import { SHIPPED } from "../problems/mod.ts";
import { launchChromium } from "../testing/browser.ts";
import { folderWith, HOME } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";
import { answers, attempt, findProblem, generated } from "../testing/solving.ts";

const PHONE = { width: 390, height: 720 };
const SMALL = { width: 320, height: 568 };
const SIDEWAYS = { width: 844, height: 340 };
const PHONES = [
  { width: 720, height: 390 },
  { width: 667, height: 375 },
  { width: 390, height: 664 },
  SMALL,
];
let browser;
let complaints = [];

beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  expect(complaints).toEqual([]);
});

async function open(
  args,
  { viewport = { width: 1280, height: 720 }, input = "", cwd = HOME } = {},
) {
  const path = join(folderWith(), "replay.html");
  expect(script("trace", [...args, "--html", path], { input, cwd }).status).toBe(0);
  const url = pathToFileURL(path).href;
  const page = await browser.newPage({ viewport, offline: true });
  complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  await page.clock.install();
  await page.goto(url);
  expect(await page.evaluate(() => location.protocol)).toBe("file:");
  await page.clock.pauseAt(Date.now() + 60_000);
  return page;
}

const said = async (page) =>
  `${await page.textContent("#count")}: ${await page.textContent("#step")}`.trim();

test("the board shows every piece on its square, Betty's heading, and what changed", async () => {
  const page = await open(["chessboard-dance", "--case", "statement-sample"]);
  await page.locator("#slider").fill("2");
  expect(await said(page)).toBe("2 / 9: move 2 pushes 3, and the black king (r) falls off");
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
  expect(await squares("svg > g > .piece.black")).toEqual([
    "0,5",
    "1,1",
    "1,7",
    "3,4",
    "4,0",
    "4,2",
    "5,5",
  ]);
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
  expect(await squares(".fallen .piece.black")).toEqual(["2,8"]);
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
  expect([await count(), await page.textContent("#play")]).toEqual(["end", "Play"]);
});

test.each(SHIPPED)(
  "$name at its largest fits a phone, with text that can be read",
  async (problem) => {
    const page = await open([problem.name], {
      viewport: PHONE,
      input: generated(problem, {
        shape: "max",
        datasets: 1,
        size: problem.size && Math.min(200, problem.size.contest.max),
      }),
    });
    const last = Number(await page.getAttribute("#slider", "max"));
    for (const step of [0, 1, last >> 2, last >> 1, last - 1]) {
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

const boxes = (page, selector) =>
  page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
const texts = (page, selector) => page.locator(selector).allTextContents();
const board = (row, script) => `${row}\n${"........\n".repeat(7)}${script}\n#\n--\n`;

test.each([
  ["crashing-robots", "largest-warehouses"],
  ["chessboard-dance", "longest-scripts"],
])("%s %s has all ten datasets, each to its answer", async (name, caseName) => {
  const page = await open([name, "--case", caseName]);
  const problem = findProblem(name);
  const right = answers(
    problem,
    attempt(problem, loadCase(HOME, problem, caseName).input).datasets,
  );
  expect([right.length, await page.locator("#missing").count()]).toEqual([10, 0]);
  for (const [index, answer] of right.entries()) {
    await page.selectOption("#dataset", { index });
    expect(await page.isVisible("#answer")).toBe(false);
    await page.keyboard.press("End");
    expect([await page.innerText("#answer"), await page.textContent("#caption")]).toEqual([
      answer.trimEnd(),
      expect.stringMatching(/^after [\d,]+ steps$/),
    ]);
  }
});

test("a won game ends on an empty hand", async () => {
  const page = await open(["simple-solitaire", "--case", "win"]);
  await page.keyboard.press("End");
  expect([
    await texts(page, ".card"),
    await texts(page, ".nothing"),
    await page.innerText("#answer"),
  ]).toEqual([[], ["empty"], "0"]);
});

test("a replay that is cut says what is missing and how to get it", async () => {
  const page = await open(["flipper"], {
    input: generated(findProblem("flipper"), { shape: "max", size: 500_000, datasets: 3 }),
  });
  expect(await page.textContent("#missing")).toMatch(
    /Dataset 1 is cut after 19 steps, and datasets 2 to 3 are left out.*--dataset 2$/,
  );
  await page.keyboard.press("End");
  expect(await page.textContent("#caption")).toBe(
    "after 499,999 steps, the last 499,980 not shown",
  );
});

test("one pile is one box, with its top and its positions", async () => {
  const page = await open(["flipper", "--case", "statement-sample", "--dataset", "2"]);
  await page.keyboard.press("End");
  expect([await texts(page, ".top"), (await texts(page, ".tier i")).join(" ")]).toEqual([
    ["top"],
    "1 2 3 4 5 6 7 8 9 10",
  ]);
  expect(new Set((await boxes(page, ".card")).map(({ left }) => left)).size).toBe(1);
});

test("every pushed piece is marked, though like pieces replace each other", async () => {
  const page = await open(["chessboard-dance"], { input: board(">ppppppp", "move 7") });
  for (const pushed of [6, 5, 4]) {
    await page.keyboard.press("ArrowRight");
    expect([await page.locator(".pushed").count(), await page.locator(".fallen").count()]).toEqual([
      pushed,
      1,
    ]);
  }
});

test("a crash is drawn, with the robot that moved", async () => {
  const page = await open(["crashing-robots"], { input: "1 3 1 2 1 3 1 N 2 1 E 2 F 1" });
  expect(await page.locator(".crash").count()).toBe(0);
  await page.keyboard.press("ArrowRight");
  expect([
    await page.locator(".crash").count(),
    await page.locator(".crashed").count(),
    await texts(page, ".mover + .number"),
  ]).toEqual([1, 2, ["2"]]);
});

test("a large warehouse has an overview, and plays faster on request", async () => {
  const page = await open(["crashing-robots"], { input: "1 100 100 1 1 1 1 E 1 F 100" });
  const [before] = await boxes(page, ".overview .view");
  await page.selectOption("#speed", "64");
  await page.click("#play");
  await page.clock.runFor(1600);
  expect(await page.textContent("#instruction")).toBe("result");
  expect((await page.getAttribute(".overview .view", "x")) > 80 && before.width > 0).toBe(true);
});

test("the place is kept by Back and by a reload, and a link opens it", async () => {
  const page = await open(["flipper", "--case", "statement-sample"]);
  await page.selectOption("#dataset", "Dataset 2");
  await page.locator("#slider").fill("6");
  const place = async () => [
    await said(page),
    await page.inputValue("#slider"),
    await page.inputValue("#dataset"),
    await page.innerHTML("#stage"),
  ];
  const [before, link] = [await place(), page.url()];
  await page.goto("about:blank");
  await page.goBack();
  expect(await place()).toEqual(before);
  await page.reload();
  expect([await place(), link]).toEqual([before, expect.stringMatching(/#dataset=2&step=6$/)]);
  await page.goto(link.replace(/#.*/, "#dataset=1&step=3"));
  expect(await page.textContent("#count")).toBe("3 / 4");
  complaints = complaints.filter((url) => !url.startsWith(link.replace(/#.*/, "")));
});

test("Space plays after an arrow button was clicked", async () => {
  const page = await open(["flipper", "--case", "statement-sample"]);
  await page.click("#forward");
  await page.keyboard.press("Space");
  expect([await page.textContent("#play"), await page.textContent("#count")]).toEqual([
    "Pause",
    "2 / 4",
  ]);
});

test("five cards on a phone stay in one row, at one size", async () => {
  const page = await open(["flipper", "--case", "statement-sample"], { viewport: PHONE });
  const widths = new Set();
  for (let step = 0; step < 5; step++) {
    expect(new Set((await boxes(page, ".piles > *")).map(({ top }) => top)).size).toBe(1);
    for (const { width } of await boxes(page, ".card")) widths.add(Math.round(width));
    await page.click("#forward");
  }
  expect(widths.size).toBe(1);
});

test.each([SMALL, SIDEWAYS])(
  "what changed among a hundred cards is in view at %j",
  async (viewport) => {
    const page = await open(["flipper", "--case", "hundred-cards"], { viewport });
    for (const step of [1, 2, 25, 50, 51, 75, 98, 99]) {
      await page.locator("#slider").fill(String(step));
      const [[stage], [pile]] = [await boxes(page, "#stage"), await boxes(page, ".changed")];
      expect([
        step,
        pile.top >= stage.top - 1,
        pile.bottom <= stage.bottom + 1,
        pile.right <= stage.right + 1,
      ]).toEqual([step, true, true, true]);
    }
  },
);

test("on a phone the slider is steady and pauses play, and the controls are 44 px", async () => {
  const page = await open(["chessboard-dance", "--case", "longest-scripts", "--dataset", "1"], {
    viewport: PHONE,
  });
  const [before] = await boxes(page, "#slider");
  await page.click("#play");
  await page.mouse.move(before.left + 8, before.top + 22);
  await page.mouse.down();
  expect(await page.textContent("#play")).toBe("Play");
  await page.mouse.move(before.right - 20, before.top + 22, { steps: 5 });
  expect([await boxes(page, "#slider"), (await page.inputValue("#slider")) > 1000]).toEqual([
    [before],
    true,
  ]);
  expect(
    (await boxes(page, "button, select:not([hidden]), input")).filter(
      ({ width, height }) => Math.min(width, height) < 44,
    ),
  ).toEqual([]);
});

test.each([
  "{ row: [TAG], legend: TAG }",
  "{ piles: [[TAG, TAG], []] }",
  "{ grid: [TAG] }",
  "{ grid: [[TAG, 1]] }",
  "{ piles: [] }",
])("a user's scene %s, its captions and its answer stay text", async (scene) => {
  const tag = "</script><img src=x onerror=alert(1)><!--<SCRIPT>";
  const cwd = folderWith({
    "problems/own.js": `const TAG = ${JSON.stringify(tag)}; // for stackgrid
      export default { title: TAG, input: (f) => ({ n: f.int("n", 0, 9) }), step: (s) => (s.n-- ? TAG : null), answer: () => TAG, scene: () => (${scene}) };`,
  });
  const page = await open(["own"], { cwd, input: "1" });
  await page.keyboard.press("ArrowRight");
  expect([await page.textContent("#caption"), await page.textContent("#stage")]).toEqual([
    tag,
    expect.stringContaining("</script><img"),
  ]);
  await page.keyboard.press("End");
  expect([await page.innerText("#answer"), await page.locator("img").count()]).toEqual([tag, 0]);
});

/** Opens an own problem that shows these pictures in turn. With none, it has no scene. */
function openOwn(pictures, captions = pictures.slice(1).map(() => "moves")) {
  const scene = pictures.length > 0 ? `scene: (s) => (${JSON.stringify(pictures)})[s.i],` : "";
  const cwd = folderWith({
    "problems/own.js": `// for stackgrid
    export default { input: (f) => ({ i: f.int("i", 0, 0) }), ${scene}
      step: (s) => (s.i < ${captions.length} ? ${JSON.stringify(captions)}[s.i++] : null), answer: () => 0 };`,
  });
  return open(["own"], { cwd, input: "0" });
}

/** Goes to a step, and then checks it at the size of each phone. */
async function onPhones(page, step, check) {
  await page.locator("#slider").fill(String(step));
  for (const viewport of PHONES) {
    // The page redraws on the browser's resize event, which could otherwise come during the check.
    await page.evaluate(() => {
      window.resized = new Promise((resolve) => window.addEventListener("resize", () => resolve()));
    });
    await page.setViewportSize(viewport);
    await page.evaluate(() => window.resized);
    await check();
  }
}

/** What matches must be there, whole, on the screen and not under another part of the page. */
async function expectLegible(page, selector, height = 10) {
  const faults = await page.$$eval(
    selector,
    (all, height) =>
      all.map((each) => {
        const box = each.getBoundingClientRect();
        const frame = (each.closest("#stage") ?? document.body).getBoundingClientRect();
        const isOutside =
          box.left < frame.left - 1 ||
          box.right > frame.right + 1 ||
          box.top < frame.top - 1 ||
          box.bottom > frame.bottom + 1;
        const overflows =
          each instanceof HTMLElement &&
          (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1);
        return (
          (isOutside || overflows || box.height < height) && `${each.textContent} at ${innerWidth}`
        );
      }),
    height,
  );
  expect(faults.length).toBeGreaterThan(0);
  expect(faults.filter(Boolean)).toEqual([]);
}

test.each([
  ["flipper", "hundred-cards", ".card"],
  ["chessboard-dance", "statement-sample", ".light"],
  ["simple-solitaire", "no-match", ".card"],
  ["crashing-robots", "far-corner", ".number"],
  ["musical-chairs", "wrapped-list", ".card"],
])(
  "on phones, the result of %s %s is whole, with each line of its answer",
  async (name, caseName, picture) => {
    const page = await open([name, "--case", caseName]);
    await onPhones(page, await page.getAttribute("#slider", "max"), async () => {
      await expectLegible(page, picture);
      await expectLegible(page, "#answer, h1");
      const { lines, drawn } = await page.$eval("#answer", (answer) => {
        const range = document.createRange();
        range.selectNodeContents(answer);
        const tops = new Set([...range.getClientRects()].map(({ top }) => top));
        return { lines: answer.textContent.split("\n").length, drawn: tops.size };
      });
      expect(lines === 1 || drawn === lines).toBe(true);
    });
    expect(await page.textContent("#count")).toBe("end");
  },
);

test("on phones, Musical Chairs shows who leaves and who calls, to the end of ten thousand", async () => {
  const page = await open(["musical-chairs", "--case", "ten-thousand"]);
  expect(await page.textContent("#legend")).toBe("* calls next");
  expect(await page.locator("#missing").count()).toBe(0);
  expect(statSync(fileURLToPath(page.url())).size).toBeLessThan(5e6);
  for (const step of [1, 2500, 5000, 7000, 9950, 9999]) {
    await onPhones(page, step, () => expectLegible(page, ".card.changed, #legend"));
    const [, leaver] = /(\d+) leaves/.exec(await page.textContent("#caption"));
    expect(await texts(page, ".leaving")).toEqual([leaver]);
    expect(await texts(page, ".card")).toContainEqual(expect.stringMatching(/\*$/));
  }
  expect(await page.textContent("#count")).toBe("9999 / 9999");
}, 120_000);

test("on phones, a large grid opens where it first changes, and shows changes that are far apart", async () => {
  const grid = (...pieces) => {
    const rows = Array.from({ length: 100 }, () => Array(100).fill("."));
    for (const [row, column, label] of pieces) rows[row][column] = label;
    return { grid: rows.map((row) => row.join("")) };
  };
  const walls = [
    [0, 0, "#"],
    [70, 61, "S"],
  ];
  const page = await openOwn([
    grid(...walls),
    grid(...walls, [70, 62, "a"]),
    grid(...walls, [70, 62, "a"], [40, 5, "b"], [90, 90, "c"], [95, 10, "d"], [10, 95, "e"]),
  ]);
  expect(await texts(page, ".piece")).toEqual(["S"]);
  await onPhones(page, 2, () => expectLegible(page, "rect.changed, figcaption", 8));
  expect((await texts(page, ".piece")).sort()).toEqual(["S", "a", "b", "c", "d", "e"]);
  expect(await texts(page, "figcaption")).toContain("row 96, column 11");
});

test("on phones, a row with repeated values marks what changed, and its labels and caption fit", async () => {
  const rows = [
    [0, 1, 1, 0],
    [0, 1, 1, 0, 0],
    [0, 1, 0, 0],
    ["WWW", 1, 100, 0],
  ];
  const long = `${"a caption that goes on, ".repeat(8)}to its end`;
  const page = await openOwn(
    rows.map((row) => ({ row })),
    ["adds", "drops", long],
  );
  const marks = () =>
    page.$$eval(".card", (cards) => cards.map((card) => card.classList[1] ?? "-").join(" "));
  await page.keyboard.press("ArrowRight");
  expect(await marks()).toBe("- - - - changed");
  await page.keyboard.press("ArrowRight");
  expect(await marks()).toBe("- - leaving - -");
  await onPhones(page, 3, () => expectLegible(page, "#step, .card"));
  expect(await marks()).toBe("changed - changed -");
});

test("on phones, the robots' numbers at a crash are legible, and over the burst", async () => {
  const others = Array.from({ length: 10 }, (_, i) => `${i + 1} 1 N`).join(" ");
  const page = await open(["crashing-robots"], {
    input: `1 20 20 12 1 ${others} 5 5 N 5 6 E 11 F 1`,
  });
  await onPhones(page, 1, async () => {
    await expectLegible(page, ".number", 14);
    const covered = await page.$$eval(
      ".number",
      (all) =>
        all.filter((each) => {
          const { x, y, width, height } = each.getBoundingClientRect();
          return [0.25, 0.75].some((part) =>
            document.elementFromPoint(x + width / 2, y + part * height).matches(".crash"),
          );
        }).length,
    );
    expect(covered).toBe(0);
  });
});

test("on phones, the picture of a problem with no scene is its latest captions", async () => {
  const captions = Array.from({ length: 12 }, (_, i) => `adds ${i + 1}`);
  const page = await openOwn([], captions);
  expect(await texts(page, "#stage li")).toEqual(["start"]);
  await onPhones(page, 10, () => expectLegible(page, "#stage li"));
  expect(await texts(page, "#stage li")).toEqual(captions.slice(2, 10));
  expect(await texts(page, "#stage .changed")).toEqual(["adds 10"]);
});

test("Space presses the button that Tab went to", async () => {
  const page = await open(["flipper", "--case", "statement-sample"], { viewport: PHONE });
  await page.focus("#play");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  expect([await page.textContent("#play"), await page.textContent("#count")]).toEqual([
    "Play",
    "1 / 4",
  ]);
});

test("cards that turn have a legend, and a pile of one card has its box", async () => {
  const page = await open(["flipper", "--case", "statement-sample"]);
  await onPhones(page, 0, () => expectLegible(page, "#legend span, .pile"));
  const backs = await page.$$eval(".down", (all) =>
    all.map((each) => getComputedStyle(each).color),
  );
  expect([await texts(page, "#legend .down"), new Set(backs).size]).toEqual([["face down"], 1]);
  expect(await page.locator(".pile > .card").count()).toBe(5);
});

test("a card has one name in the picture, the caption and the answer", async () => {
  const page = await open(["simple-solitaire", "--case", "no-match"], { viewport: PHONE });
  await page.keyboard.press("ArrowRight");
  expect([await page.textContent("#caption"), await texts(page, ".card")]).toEqual([
    "deals TC",
    ["TC♣"],
  ]);
  expect(await page.textContent("#answer")).toMatch(/^52 TC /);
  expect(await page.locator("#legend").count()).toBe(0);
});

test("a grid that is larger than its view has row and column numbers, and no card size", async () => {
  const grid = (cell) => ({
    grid: Array.from({ length: 40 }, (_, row) => "#".repeat(59) + (row === 39 ? cell : "#")),
  });
  const page = await openOwn([grid("."), grid("a")]);
  await onPhones(page, 1, () => expectLegible(page, ".axis", 9));
  expect((await texts(page, ".axis")).join(" ")).toBe("15 20 25 30 35 40 35 40 45 50 55 60");
  expect(await page.$eval("#stage", ({ style }) => style.fontSize)).toBe("");
});

test("a legend follows the step", async () => {
  const page = await openOwn(
    ["* is next", "+ is done", ""].map((legend) => ({ row: [1], legend })),
  );
  const legends = [];
  for (let step = 0; step < 3; step++) {
    legends.push(await page.textContent("#legend"));
    await page.keyboard.press("ArrowRight");
  }
  expect(legends).toEqual(["* is next", "+ is done", ""]);
});

test("an answer that overflows says so, and the arrow keys scroll it before they step", async () => {
  const cwd = folderWith({
    "problems/own.js": `// for stackgrid
      export default { input: (f) => f.int("n", 1, 99), step: () => null, answer: (n) => ("x".repeat(n) + "\\n").repeat(n) };`,
  });
  const title = (page) =>
    page.$eval("#answer", (each) => getComputedStyle(each, "::before").content);
  const short = await open(["own"], { cwd, input: "2", viewport: PHONE });
  await short.keyboard.press("End");
  expect(await title(short)).toBe('"Answer"');
  const page = await open(["own"], { cwd, input: "99", viewport: PHONE });
  for (const key of ["End", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  expect(await title(page)).toMatch(/scroll/);
  expect(await page.$eval("#answer", (each) => [each.scrollLeft, each.scrollTop])).toEqual([
    60, 60,
  ]);
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  expect(await page.textContent("#count")).toBe("0 / 0");
});

/** A workspace with one problem, `own`, whose input is a number for each dataset. */
const ownProblem = (rules) =>
  folderWith({
    "problems/own.js": `// for stackgrid
    export default { title: "Sokoban", datasets: "until-end", input: (f) => ({ n: f.int("n", 1, 1e6), i: 0 }), ${rules} };`,
  });

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test("on phones, each wide cell lies inside its square, and those that changed are marked", async () => {
  const page = await openOwn([
    {
      grid: [
        [512, 512, "WWWW"],
        [0, 16, "王将"],
      ],
    },
    {
      grid: [
        [1024, 0, "WWWW"],
        [0, 16, "王将"],
      ],
    },
  ]);
  await onPhones(page, 1, async () => {
    await expectLegible(page, ".piece", 14);
    const [floor] = await boxes(page, ".light");
    const columnAt = (x) => Math.floor((3 * (x - floor.left)) / floor.width);
    const columns = async (selector) =>
      (await boxes(page, selector)).map(
        ({ left, right }) => `${columnAt(left + 1)}${columnAt(right - 1)}`,
      );
    expect(await columns(".piece")).toEqual(["00", "11", "22", "00", "11", "22"]);
    expect(await columns("rect.changed")).toEqual(["00", "11"]);
  });
  expect(await texts(page, ".piece")).toEqual(["1024", "0", "WWWW", "0", "16", "王将"]);
});

test("11,000 steps on a grid of zeros are all there, in a small page", async () => {
  const cwd = ownProblem(`step: (s) => (s.i < s.n ? String(++s.i) : null), answer: () => 0,
    scene: ({ i }) => ({ grid: Array(100).fill("0".repeat(100)).with(Math.floor(i / 20) % 100, "@".padStart(1 + (i % 20), "0").padEnd(100, "0")) })`);
  const page = await open(["own"], { cwd, input: "11000" });
  await page.locator("#slider").fill("11000");
  expect([await page.textContent("#count"), await page.locator("#missing").count()]).toEqual([
    "11000 / 11000",
    0,
  ]);
  expect((await texts(page, "#stage > svg .piece")).sort().join("")).toBe(`${"0".repeat(899)}@`);
  expect(statSync(fileURLToPath(page.url())).size).toBeLessThan(10e6);
});

test("another dataset's answer starts at its top, and Down still picks a dataset", async () => {
  const cwd = ownProblem(`step: () => null, answer: ({ n }) => ("x".repeat(n) + "\\n").repeat(n)`);
  const page = await open(["own"], { cwd, input: "99\n98\n97\n", viewport: PHONE });
  const scroll = () => page.$eval("#answer", (each) => [each.scrollLeft, each.scrollTop]);
  for (const key of ["End", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  expect(await scroll()).toEqual([60, 60]);
  await page.focus("#dataset");
  for (const key of ["ArrowDown", "End"]) await page.keyboard.press(key);
  expect([await page.inputValue("#dataset"), await scroll()]).toEqual(["Dataset 2", [0, 0]]);
  await page.keyboard.press("ArrowDown");
  expect(await page.inputValue("#dataset")).toBe("Dataset 3");
});

test.each([
  [25, 25, "5 10 15 20 25 5 10 15 20 25"],
  [4, 3, "1 2 3 4 1 2 3"],
  [3, 30, "1 2 3 5 10 15 20 25 30"],
])(
  "on phones, an own grid of %i × %i has legible row and column numbers",
  async (rows, columns, numbers) => {
    const page = await openOwn([{ grid: Array(rows).fill("#".repeat(columns)) }]);
    await onPhones(page, 0, () => expectLegible(page, ".axis", 9));
    expect((await texts(page, ".axis")).join(" ")).toBe(numbers);
  },
);

test.each(["2 1 S", "1 2 W", "100 2 E", "2 100 N", "1 100 W", "100 1 S"])(
  "the crash of a robot at %s into a wall covers no row or column number",
  async (robot) => {
    const page = await open(["crashing-robots"], { input: `1 100 100 1 1 ${robot} 1 F 1` });
    await page.keyboard.press("ArrowRight");
    // The box of a text includes the empty space above its digits, so that is left out.
    const numbers = (await boxes(page, ".axis")).map((box) => ({
      ...box,
      top: box.top + box.height / 6,
    }));
    const [burst] = await boxes(page, ".crash");
    expect(numbers.length).toBeGreaterThan(12);
    expect(numbers.filter((number) => overlap(number, burst))).toEqual([]);
  },
);

test("on phones, a long legend and a whole board as the answer leave the title and picture legible", async () => {
  const cwd =
    ownProblem(`step: (s) => (s.i++ ? null : "moves"), answer: ({ n }) => ("#".repeat(n) + "\\n").repeat(n),
    scene: ({ n, i }) => ({ grid: Array(n).fill("#".repeat(n)), legend: i ? "# wall, w worker, W worker on a target, b box, B box on a target, + empty target" : "" })`);
  const page = await open(["own"], { cwd, input: "25\n25\n" });
  await onPhones(page, 2, async () => {
    await expectLegible(page, "h1, #legend");
    const titleLines = await page.$eval("h1", (title) => {
      const range = document.createRange();
      range.selectNode(title.firstChild);
      return range.getClientRects().length;
    });
    const [floor, answer] = await boxes(page, ".light, #answer");
    expect([titleLines, overlap(floor, answer)]).toEqual([1, false]);
    expect(floor.width / 25).toBeGreaterThan(8.5);
    expect(answer.height).toBeGreaterThan(60);
  });
  // The picture does not move when the legend appears.
  const before = await boxes(page, "header");
  await page.keyboard.press("Home");
  expect(await boxes(page, "header")).toEqual(before);
});
