// The package as a user gets it, with no development dependency: npm run test:install
import { beforeAll, describe, expect, jest, test } from "@jest/globals";
import { cpSync, existsSync } from "node:fs";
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

/** A repository of the working tree, so that what is not yet committed is tested too. */
function gitUrl() {
  const folder = folderWith();
  const files = git(HOME, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  );
  for (const file of files.filter((name) => name && existsSync(join(HOME, name))))
    cpSync(join(HOME, file), join(folder, file));
  git(folder, "init");
  git(folder, "add", ".");
  git(folder, "commit", "-m", "Copy");
  return `git+${pathToFileURL(folder).href}`;
}

describe.each([tarball, gitUrl])("installed from %p", (source) => {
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
    const shipped = JSON.parse(stackgrid("run-all", "--json").stdout);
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

  test("is imported in plain Node, with types", () => {
    const use = `import { InputError, problems, solve, trace } from "stackgrid";
      export const all = [solve("flipper", ${JSON.stringify(INPUT)}), problems.length, trace.name, InputError.name];`;
    put(cwd, {
      "use.js": `${use} process.stdout.write(all[0]);`,
      "use.ts": `${use}\nexport const line = (error: InputError): number => error.line;\n// @ts-expect-error\nsolve("flipper", 1);`,
    });
    expect(run(process.execPath, ["use.js"], { cwd }).stdout).toBe(ANSWER);
    const tsc = [
      join(HOME, "node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "use.ts",
    ];
    expect(run(process.execPath, tsc, { cwd })).toMatchObject({ status: 0, stdout: "" });
  });
});
