// The package as a user gets it, with no development dependency: npm run test:install
import { beforeAll, describe, expect, jest, test } from "@jest/globals";
import { cpSync, existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith, HOME, put, textOf, treeOf } from "./testing/folders.ts";
import { ENV, git, run } from "./testing/processes.ts";

jest.setTimeout(600_000);

const INPUT = "2\nUU\nR\n1 1\n0\n";
const ANSWER = "Pile 1\nCard 1 is a face down 2.\n";
// npm passes its settings to what it runs, and those of this checkout must not reach the install.
const env = Object.fromEntries(Object.entries(ENV).filter(([name]) => !/^npm_/.test(name)));

function npm(cwd, ...args) {
  const { status, stdout, stderr } = run("npm", args, { cwd, env, timeout: 500_000 });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

function tarball() {
  const folder = folderWith();
  return join(folder, npm(HOME, "pack", "--pack-destination", folder).trim().split("\n").at(-1));
}

function typeErrors(cwd, ...files) {
  const tsc = [
    join(HOME, "node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
  ];
  const { stdout, stderr } = run(process.execPath, [...tsc, ...files], { cwd });
  return stdout + stderr;
}

/** Copies the working tree, so that what is not yet committed is tested too. */
function copyCheckout(folder) {
  const files = git(HOME, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  );
  for (const file of files.filter((name) => name && existsSync(join(HOME, name))))
    cpSync(join(HOME, file), join(folder, file));
  return folder;
}

function gitUrl() {
  const folder = copyCheckout(folderWith());
  git(folder, "init");
  git(folder, "add", ".");
  git(folder, "commit", "-m", "Copy");
  return `git+${pathToFileURL(folder).href}`;
}

describe.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s", (_, source) => {
  let cwd;
  let installed;
  const stackgrid = (...args) =>
    run("stackgrid", args, {
      cwd,
      input: INPUT,
      env: { ...env, PATH: join(cwd, "node_modules/.bin") + delimiter + env.PATH },
    });

  beforeAll(() => {
    cwd = folderWith({ "package.json": '{ "type": "module" }', ".gitignore": "node_modules" });
    npm(cwd, "install", "--omit=dev", "--prefer-offline", source());
    installed = treeOf(join(cwd, "node_modules/stackgrid"));
  }, 600_000);

  test("brings no development dependency", () => {
    expect(
      ["typescript", "jest"].filter((name) => existsSync(join(cwd, "node_modules", name))),
    ).toEqual([]);
  });

  test("lists its verbs and problems, and knows its version", () => {
    expect(stackgrid().stdout).toMatch(/Usage: stackgrid VERB[^]*run-all[^]*flipper/);
    expect(stackgrid("--version").stdout).toBe(
      `${JSON.parse(textOf(HOME, "package.json")).version}\n`,
    );
    expect(stackgrid("nope").status).toBe(2);
  });

  test("words its hints as it was called", () => {
    expect(stackgrid("solve", "--help").stdout).toContain("Example: stackgrid solve flipper");
    expect(run("npx", ["stackgrid", "solve", "--help"], { cwd, env }).stdout).toContain(
      "Example: npx stackgrid solve flipper",
    );
    expect(run("node_modules/.bin/stackgrid", ["solve", "-h"], { cwd, env }).stdout).toContain(
      "Example: node_modules/.bin/stackgrid solve",
    );
  });

  test("runs every verb, starts the user's own corpus, and writes nothing inside itself", () => {
    const buggy = "node node_modules/stackgrid/docs/buggy-flipper.mjs";
    expect(stackgrid("run-all")).toMatchObject({ status: 2, stdout: "" });
    const shipped = JSON.parse(
      stackgrid("run-all", "--dir", "node_modules/stackgrid", "--json").stdout,
    );
    expect([shipped.failed, shipped.passed > 60]).toEqual([0, true]);
    expect(stackgrid("run-all", "--update").status).toBe(2);
    expect(stackgrid("solve", "flipper").stdout).toBe(ANSWER);
    expect(stackgrid("generate", "crashing-robots").stdout).toMatch(/^10\n/);
    expect(stackgrid("trace", "flipper", "--case", "two-cards", "--html", "page.html").status).toBe(
      0,
    );
    expect(stackgrid("judge", "flipper", "-c", buggy).stdout).toMatch(
      /^AC .* statement-sample$[^]*: stackgrid stress flipper -c/m,
    );
    expect(stackgrid("bench", "simple-solitaire").stdout).toContain("cascades");

    git(cwd, "init", "-b", "main");
    git(cwd, "commit", "--allow-empty", "-m", "Start");
    expect(stackgrid("new-case", "flipper", "mine").status).toBe(0);
    expect(stackgrid("stress", "flipper", "-c", buggy, "--save", "found").stdout).toContain(
      "last-flip-left",
    );
    expect(stackgrid("run-all").stdout).toBe("flipper  2 passed\ntotal    2 passed\n");
    expect(stackgrid("review").stdout).toContain("Added cases (2)");

    const inside = { cwd: join(cwd, "node_modules/stackgrid"), env, input: INPUT };
    expect(run("../.bin/stackgrid", ["new-case", "flipper", "inside"], inside).status).toBe(2);
    expect(treeOf(inside.cwd)).toEqual(installed);
  });

  test("takes a problem of the user's own, with precise types", () => {
    expect(stackgrid("new-problem", "sum").status).toBe(0);
    put(cwd, { "in.txt": "2\n3 4\n", "wrong.js": "console.log(1)" });
    expect(stackgrid("solve", "sum", "in.txt").stdout).toBe("7\n");
    expect(
      JSON.parse(stackgrid("stress", "sum", "-c", "wrong.js", "--seed", "1", "--json").stdout)
        .input,
    ).toBe("1\n2\n");
    put(cwd, {
      "typed.ts": `import { defineProblem, solve } from "stackgrid";
        const input = defineProblem({
          input: (f) => ({ way: f.oneOf("way", ["up", "down"]), roads: f.edges(2, 1, { rest: () => f.bigint("w", 0, 9) }) }),
          // @ts-expect-error: it is one of the two words
          answer: ({ way, roads }) => (way === "left" ? 0 : roads[0].rest + 1n),
        });
        solve(input, "up 1 2 3");
        // @ts-expect-error: the state has no such key
        defineProblem({ input: (f) => f.int("n", 0, 9), start: (n) => ({ n }), answer: (state) => state.m });`,
    });
    expect(typeErrors(cwd, "problems/sum.ts", "typed.ts")).toBe("");
  });

  test("is imported in plain Node, with types", () => {
    const use = `import { InputError, problems, solve, trace } from "stackgrid";
      export const all = [solve("flipper", ${JSON.stringify(INPUT)}), problems.length, trace.name, InputError.name];`;
    put(cwd, {
      "use.js": `${use} process.stdout.write(all[0]);`,
      "use.ts": `${use}\nexport const line = (error: InputError): number => error.line;\n// @ts-expect-error\nsolve("flipper", 1);`,
    });
    expect(run(process.execPath, ["use.js"], { cwd }).stdout).toBe(ANSWER);
    expect(typeErrors(cwd, "use.ts")).toBe("");
  });
});

test("one step has a project's own Jest check the corpus, and update it as run-all does", () => {
  const cwd = folderWith({
    "package.json": "{}",
    "a.test.js":
      'test("theirs", () => expect(require("stackgrid").problems.length > 0).toMatchSnapshot());',
  });
  npm(cwd, "install", "--save-dev", "--prefer-offline", tarball(), "jest@30");
  const bin = (name, ...args) =>
    run(join(cwd, "node_modules/.bin", name), args, { cwd, env, input: "2\n3 4\n" });
  bin("stackgrid", "new-problem", "sum");
  const [step] = /echo .*corpus\.test\.js/.exec(textOf(HOME, "docs/repository.md"));
  expect(bin("stackgrid", "new-case", "sum", "a").stderr).toContain("Set modulePathIgnorePatterns");
  expect(run("sh", ["-c", step], { cwd, env }).status).toBe(0);

  put(cwd, { "cases/flipper/b/input.txt": INPUT });
  expect(bin("jest", "--ci", "-t", "flipper")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has no snapshot entry"),
  });
  expect(bin("jest", "-u").status).toBe(0);
  const snapshots = treeOf(join(cwd, "__snapshots__"));
  expect(Object.keys(snapshots).sort()).toEqual(["a.test.js.snap", "flipper.snap", "sum.snap"]);
  expect(bin("jest", "--ci")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("3 passed, 3 total"),
  });
  for (const name of ["flipper", "sum"]) rmSync(join(cwd, `__snapshots__/${name}.snap`));
  expect(bin("stackgrid", "run-all", "-u")).toMatchObject({ status: 0, stderr: "" });
  expect(treeOf(join(cwd, "__snapshots__"))).toEqual(snapshots);

  put(cwd, { "problems/sum.ts": textOf(cwd, "problems/sum.ts").replace("sum: 0", "sum: 1") });
  expect(bin("jest")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("output differs from the snapshot"),
  });
});

test("the README's first command runs the cases in a path that holds a #", () => {
  const cwd = copyCheckout(join(folderWith(), "C#"));
  npm(cwd, "ci", "--omit=dev", "--prefer-offline");
  const runAll = (...args) => run("npx", ["zx", "scripts/run-all.mjs", ...args], { cwd, env });
  expect(runAll()).toMatchObject({ status: 0, stdout: expect.stringMatching(/total +\d+ passed/) });
  expect(runAll("no-such-case").status).toBe(1);
});
