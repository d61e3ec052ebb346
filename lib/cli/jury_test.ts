// The user's own brute force, generator and checker, as real processes.
import { describe, expect, test } from "@jest/globals";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { script, startScript, until } from "../testing/processes.ts";
import { solution, summing } from "../testing/programs.ts";

/** The start of a checker, which accepts any output with the answer's absolute value. */
const checker = (output, answer) => `const fs = require("fs");
const [got, wanted] = [${output}, ${answer}].map((file) => Math.abs(fs.readFileSync(file, "utf8")));\n`;
const problem = (body) => `import { defineProblem } from "stackgrid";
export default defineProblem({ input: (f) => f.list(f.int("n", 1, 9), () => f.int("a", 1, 99)), ${body} });`;

const FILES = {
  "right.sh": summing("print sum"),
  "wrong.sh": summing("print sum + (n > 2)"),
  "negative.sh": summing("print -sum"),
  "near.sh": summing('printf "%.5f", sum + 1e-5'),
  "crash.sh": summing("if (n > 2) exit 1"),
  "gen/run": "#!/bin/sh\nn=$(($1 % 5 + 1)); echo $n; echo $(yes 42 | head -n $n)",
  "testlib.js": `${checker("process.argv[3]", "process.argv[4]")}
    if (got !== wanted) { console.error("off by " + (got - wanted)); process.exit(1); }`,
  "kattis.js": `${checker(0, "process.argv[3]")}
    if (got !== wanted) fs.writeFileSync(process.argv[4] + "judgemessage.txt", "off by " + (got - wanted));
    process.exit(got === wanted ? 42 : 43);`,
  "d/1.in": "3\n1 2 3\n",
  "d/1.ans": "6\n",
};

/** A search ends at its first failure, so only one that is to find none is given little time. */
function verb(line, files = {}, seconds = "100") {
  const [name, ...args] = line.split(" ");
  const cwd = folderWith({ ...FILES, ...files });
  const before = treeOf(cwd);
  const search = name === "stress" ? ["--seed", "1", "--seconds", seconds] : [];
  const { status, stdout, stderr } = script(name, [...args, ...search], { cwd });
  expect(treeOf(cwd)).toEqual(before);
  const said = (stdout + stderr).replace(/\s+/g, " ");
  return { status, said, ...(args.includes("--json") && JSON.parse(stdout)) };
}

const saying = (text) => expect.stringContaining(text);
const OWN = "--brute ./right.sh --gen gen";

describe("with no problem file", () => {
  test("a right program passes, and the report says how little the generator varies", () => {
    expect(verb(`stress -c ./right.sh ${OWN}`, {}, "0.2")).toMatchObject({
      status: 0,
      said: expect.stringMatching(
        /^No failure in [2-5] inputs compared.* [2-5] different inputs from the generator/,
      ),
    });
  });

  test("a failure is as the generator printed it, and is not called minimal", () => {
    expect(verb(`stress -c ./wrong.sh ${OWN} --json`)).toMatchObject({
      status: 1,
      verdict: "WA",
      input: expect.stringMatching(/^[3-5]\n42 42 42/),
      minimal: false,
    });
    expect(verb(`stress -c ./wrong.sh ${OWN}`).said).toContain(
      "the smallest failure of those tried",
    );
  });
});

test("a generator that ignores its seed gives no pass, and no promise of a repeat", () => {
  const lines = Array.from({ length: 60 }, (_, index) => `1${index}`);
  const files = { "gen/run": `#!/bin/sh\necho "60 ${lines.join("\n")}"` };
  expect(verb(`stress -c ./right.sh ${OWN}`, files, "0.2")).toEqual({
    status: 2,
    said: saying("The generator printed only one input"),
  });
  const { said } = verb(`stress -c ./wrong.sh ${OWN}`, files);
  expect(said).toContain(lines.join(" "));
  expect(said).not.toMatch(/repeats it|generator's seed/);
});

test.each([
  ["args.js 7 'a b'", /^\["7","a b","\d+"\]\n$/],
  ["args.js --seed={seed} 7", /^\["--seed=\d+","7"\]\n$/],
  ["node args.js {seed} 7 | cat", /^\["\d+","7"\]\n$/],
])("the generator %s gets its arguments and the seed", (gen, input) => {
  const cwd = folderWith({ "args.js": "console.log(JSON.stringify(process.argv.slice(2)));" });
  script("stress", ["-c", "cat >> given", "--gen", gen, "--seconds", "0.01"], { cwd });
  expect(textOf(cwd, "given").split(/(?<=\n)/)[0]).toMatch(input);
});

test("three files with no flags get the flags shown", () => {
  expect(verb("stress wrong.js right.js gen.js")).toEqual({
    status: 2,
    said: saying("-c wrong.js --brute right.js --gen gen.js"),
  });
});

test("the last failure is tried again only while the generator still prints it", () => {
  const cwd = folderWith(FILES);
  const stressed = () => script("stress", `-c ./wrong.sh ${OWN} --seconds 0.2`.split(" "), { cwd });
  put(cwd, { "gen/run": "#!/bin/sh\necho 3 1 2 3" });
  expect(stressed().status).toBe(1);
  expect(stressed().stdout).toContain("Your last failure fails again");
  put(cwd, { "gen/run": "#!/bin/sh\necho 1 $1" });
  expect(stressed().status).toBe(0);
});

test("with a problem file, the generator's input is shrunk, and --brute wins over the file", () => {
  const files = { "problems/p.mjs": problem("answer: () => 0") };
  expect(verb(`stress p -c ./wrong.sh ${OWN} --json`, files)).toMatchObject({
    input: "3 1 1 1\n",
    expected: "3\n",
    minimal: true,
  });
});

test("with no reference, a crash is found and shrunk, and a clean run claims no answer", () => {
  const files = { "problems/p.mjs": problem("") };
  expect(verb("stress p -c ./crash.sh --json", files)).toMatchObject({
    verdict: "RTE",
    input: "3 1 1 1\n",
    expected: null,
  });
  expect(verb("stress p -c ./wrong.sh", files, "0.2")).toMatchObject({
    status: 0,
    said: expect.stringMatching(/^No answer was checked. No crash or timeout/),
  });
  expect(verb("solve p in --strict", { ...files, in: "2 3 4\n" })).toMatchObject({ status: 0 });
});

test.each(["testlib.js", "kattis.js"])("the checker %s decides, in its own words", (name) => {
  expect(verb(`judge -d d -c ./negative.sh --checker ${name}`).status).toBe(0);
  expect(verb(`judge -d d -c ./wrong.sh --checker ${name} --json`)).toMatchObject({
    status: 1,
    cases: [{ verdict: "WA", cause: "off by 1" }],
  });
  const files = {
    "problems/p.mjs": problem(`solution: "../right.sh", compare: { checker: "../${name}" }`),
  };
  expect(verb("judge p -d d -c ./negative.sh", files).status).toBe(0);
  expect(verb("judge p -d d -c ./negative.sh --tolerance 0.1", files).status).toBe(1);
});

test.each([
  ["fails an assert", 'require("assert")(got === wanted);', "./wrong.sh", 1],
  ["throws a string", 'if (got !== wanted) throw "odd";', "./wrong.sh", 2],
  ["throws two lines", 'if (got !== wanted) throw new Error("a\\nb");', "./wrong.sh", 2],
  ["throws anything else", "if (got !== wanted) null.x;", "./wrong.sh", 2],
  [
    "quotes a crash from the output",
    "if (got !== wanted) { console.error(fs.readFileSync(process.argv[3], 'utf8')); process.exit(1); }",
    "panic.js",
    1,
  ],
])("a checker that %s", (_, body, name, status) => {
  const files = {
    "check.js": checker("process.argv[3]", "process.argv[4]") + body,
    "panic.js": 'console.log("panic: index out of range");',
  };
  expect(verb(`judge -d d -c ${name} --checker check.js`, files).status).toBe(status);
});

test.each(["a.js", "node a.js"])("all that %s prints before process.exit() arrives", (command) => {
  const cwd = folderWith({
    "a.js": 'console.log("1234567\\n".repeat(2e5).trim()); process.exit();',
    "d/1.in": "",
    "d/1.ans": "1234567\n".repeat(2e5),
  });
  expect(script("judge", ["-d", "d", "-c", command], { cwd }).status).toBe(0);
});

test.each([
  ["1e-4", 0],
  ["1e-7", 1],
  ["1", 2],
])("--tolerance %s ends with exit code %i", (tolerance, status) => {
  expect(verb(`judge -d d -c ./near.sh --tolerance ${tolerance}`).status).toBe(status);
});

test.each([
  [
    "--brute ./right.sh --gen bad.js",
    "process.exit(3)",
    /generator bad.js ended with exit code 3.*seed was \d+/,
  ],
  ["--brute ./right.sh --gen bad.js", "", /generator bad.js printed nothing.*seed was \d+/],
  [
    "p --gen bad.js",
    "console.log('1 100')",
    /generator bad.js printed what the format refuses.*1 100.*seed was \d+/,
  ],
  [
    "--brute bad.js --gen gen",
    "null.x",
    /brute force bad.js ended with .*TypeError.*The input: \d 42/,
  ],
  ["--brute bad.js --gen gen", "console.log(Math.random())", /the reference is flaky/],
  ["--brute missing.cpp --gen gen", "", /the brute force .*missing.cpp/],
  [
    `${OWN} --checker bad.js`,
    "process.exit(9)",
    /checker bad.js ended with exit code 9.*The input: \d 42/,
  ],
  [`${OWN} --checker bad.js`, "null.x", /checker bad.js ended with .*TypeError/],
  [`${OWN} --checker bad.js`, "process.exit(43)", /checker bad.js rejects the right answer/],
])("stress %s, where that does %j, blames it and not the program", (flags, code, message) => {
  const files = { "bad.js": code, "problems/p.mjs": problem(`solution: "../right.sh"`) };
  expect(verb(`stress ${flags} -c ./right.sh`, files)).toEqual({
    status: 2,
    said: expect.stringMatching(message),
  });
});

test("a case is not saved if the brute force and the problem's reference disagree", () => {
  const files = { "problems/p.mjs": problem("answer: () => 0") };
  expect(verb(`stress p -c ./wrong.sh ${OWN} --save found`, files)).toEqual({
    status: 2,
    said: saying("not saved: the brute force disagrees with the reference of p"),
  });
});

test("an answer file that disagrees with the reference is no pass", () => {
  const files = { "problems/p.mjs": problem(`solution: "../right.sh"`), "d/1.ans": "7\n" };
  expect(verb("stress p -c ./right.sh -d d", files)).toEqual({
    status: 2,
    said: saying("1.ans disagrees with the reference"),
  });
});

test("--shape and --size draw only that", () => {
  const files = { "problems/p.mjs": problem(`solution: "../right.sh"`) };
  expect(verb("stress p -c ./wrong.sh --shape max --size 2", files, "0.2").status).toBe(0);
  expect(verb("stress p -c ./wrong.sh --shape max --size 3", files).status).toBe(1);
});

test.each(["SIGINT", "SIGTERM"])("%s ends an endless loop in input", async (signal) => {
  const cwd = folderWith({
    ...FILES,
    "problems/p.mjs": `import { defineProblem } from "stackgrid";
      import { writeFileSync } from "node:fs";
      export default defineProblem({ input() { writeFileSync("looping", ""); for (;;); }, answer: () => 1 });`,
  });
  const { child, done } = startScript("stress", ["p", "-c", "./right.sh"], { cwd });
  await until(() => "looping" in treeOf(cwd));
  child.kill(signal);
  // Had the loop run to its time limit, there would be a message, and exit code 2.
  expect(await done).toMatchObject({ status: null, stderr: "" });
});

test("a brute force that never prints is pointed at, and rejects no submission", () => {
  expect(verb("stress -c ./right.sh --brute true --gen gen")).toMatchObject({
    status: 1,
    said: saying("The reference printed nothing for any input"),
  });
  const files = { "s/wrong_answer/a/run": summing("print sum") };
  expect(verb("stress -c s --brute true --gen gen", files)).toEqual({
    status: 2,
    said: saying("every answer was empty"),
  });
});

test.each([
  ["partially correct (0) too small", 0],
  ["partially correct (50) too small", 50],
  ["points 0.5 too small", 7],
])("a testlib checker that says %j and exits with %i gives WA", (words, code) => {
  const body = `if (got !== wanted) { console.error(${JSON.stringify(words)}); process.exit(${code}); }`;
  const files = { "check.js": checker("process.argv[3]", "process.argv[4]") + body };
  expect(verb("judge -d d -c ./wrong.sh --checker check.js --json", files)).toMatchObject({
    status: 1,
    cases: [{ verdict: "WA", cause: words }],
  });
});

test("a package's own validator that accepts anything gives no pass", () => {
  const files = {
    "p/problem.yaml": "validation: custom\n",
    "p/data/secret/1.in": "3\n1 2 3\n",
    "p/data/secret/1.ans": "6\n",
    "p/output_validators/v/run": "#!/bin/sh\nexit 42",
  };
  expect(verb("judge -d p -c ./wrong.sh", files)).toEqual({
    status: 2,
    said: saying("rejected nothing"),
  });
});

test.each(["judge -d d", "stress d/1.in --brute ./word.sh"])(
  "in %s, letter case counts",
  (line) => {
    const files = {
      "d/1.ans": "Yes\n",
      "word.sh": summing('print n ? "Yes" : "No"'),
      "loud.sh": summing('print "YES"'),
    };
    const statuses = ["", " --ignore-case"].map(
      (flag) => verb(`${line} -c ./loud.sh${flag}`, files).status,
    );
    expect(statuses).toEqual([1, 0]);
  },
);

describe("a test that cannot be used fails the run", () => {
  const files = {
    "problems/p.mjs": problem(`solution: "../right.sh"`),
    "cases/p/a/input.txt": "1 5\n",
  };

  test.each([
    ["judge p", { "cases/p/b/input.txt": "" }],
    ["stress p", { "cases/p/b/input.txt": "3 1 x\n" }],
    ["stress p -d d", { "d/b.in": "3 1\n" }],
    ["judge -d d", { "d/b.in": "1 5\n", "d/b.asn": "5\n" }],
    ["judge -d d", { "d/b.ans": "5\n" }],
  ])("%s, with %j", (line, damaged) => {
    const { status, said } = verb(`${line} -c ./right.sh`, { ...files, ...damaged }, "0.1");
    expect([status > 0, said]).toEqual([
      true,
      expect.stringMatching(/DATA +b|could not be used\. b/),
    ]);
  });

  test.each([
    ["flipper", { "cases/flipper/b/input.txt": `101 ${"U".repeat(101)} ${"L".repeat(100)} 1 1 0` }],
    ["p", { "cases/p/b/input.txt": "x\n", "cases/p/b/case.json": '{ "error": true }' }],
  ])("but in %s, %j is left out", (name, unfit) => {
    const cwd = folderWith({ ...FILES, ...files, ...unfit });
    const program = name === "p" ? "./right.sh" : solution(name);
    const { status, stdout } = script("judge", [name, "-c", program], { cwd });
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/Left out: \d+ cases? outside the statement/),
    ]);
  });
});

test("with no reference, no submission of a folder is called accepted", () => {
  const files = { "s/accepted/a/run": summing("print 0") };
  expect(verb("stress -c s --gen gen", files, "0.1")).toEqual({
    status: 2,
    said: saying("no answer was checked"),
  });
});

test.each(["judge -d d/1.in", "stress d/1.in --brute ./right.sh"])("%s takes one input", (line) => {
  const files = { "d/2.in": "damaged", "d/2.ans": "0" };
  expect(["right", "wrong"].map((name) => verb(`${line} -c ./${name}.sh`, files).status)).toEqual([
    0, 1,
  ]);
});

test("judge shows what was printed before a crash", () => {
  const files = { "a.js": 'console.log("got this far"); null.x;' };
  expect(verb("judge -d d -c a.js", files).said).toContain("Output before the crash got this far");
});

test("a problem file's limits hold, unless a flag replaces them", () => {
  const files = {
    "problems/p.mjs": problem(`solution: "../right.sh", limits: { seconds: 0.2 }`),
    "hang.sh": "#!/bin/sh\nsleep 60",
  };
  expect(verb("judge p -d d -c ./hang.sh", files).said).toContain("still running after 0.2 s");
  expect(verb("judge p -d d -c ./hang.sh -t 0.1", files).said).toContain(
    "still running after 0.1 s",
  );
});

test("a cache that cannot be written does not cost the counterexample", () => {
  const cwd = folderWith({ ...FILES, "cache/stackgrid/failures": "a file in the way" });
  const env = { XDG_CACHE_HOME: `${cwd}/cache` };
  const { stdout } = script("stress", `-c ./wrong.sh ${OWN} --json`.split(" "), { cwd, env });
  const { input, file } = JSON.parse(stdout);
  expect(textOf("", file)).toBe(input);
});

test("one input is no pass if the brute force does not read it", () => {
  const files = { "deaf.sh": summing("print 0") };
  expect(verb("stress d/1.in -c ./deaf.sh --brute ./deaf.sh", files)).toEqual({
    status: 2,
    said: saying("may not read its input"),
  });
});

test("--tolerance leaves it to a package whether letter case counts", () => {
  const files = {
    "p/data/secret/1.in": "1 5\n",
    "p/data/secret/1.ans": "YES 5.01\n",
    "a.sh": summing('print "yes", sum'),
  };
  const statuses = ["name: A", "validator_flags: case_sensitive"].map(
    (yaml) =>
      verb("judge -d p -c ./a.sh --tolerance 0.1", { ...files, "p/problem.yaml": yaml }).status,
  );
  expect(statuses).toEqual([0, 1]);
});
