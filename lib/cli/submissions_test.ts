// A setter's work, as real processes: a package, its submissions, and the corpus that catches them.
import { describe, expect, test } from "@jest/globals";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { ENV, script } from "../testing/processes.ts";
import { summing } from "../testing/programs.ts";

const program = (
  body,
) => `const [n, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);
const sum = a.reduce((x, y) => x + y);\n${body}`;
const RIGHT = program("console.log(sum);");
const wrongIf = (condition) => program(`console.log(${condition} ? 0 : sum);`);
const PROBLEM = {
  "problems/sum.mjs": `import { defineProblem } from "stackgrid";
export default defineProblem({
  input: (f) => f.list(f.int("n", 1, 20_000), () => f.int("a", 1, 999)),
  answer: (a) => a.reduce((x, y) => x + y),
});`,
};
const PACKAGE = {
  "problem.yaml": "name: Sum\nlimits:\n  time_limit: 1\n",
  "data/sample/1.in": "1\n5\n",
  "data/sample/1.ans": "5\n",
  "data/secret/2.in": "2\n1 2\n",
  "data/secret/2.ans": "3\n",
  "data/secret/3.in": "3\n1 2 3\n",
  "data/secret/3.ans": "6\n",
  "submissions/accepted/right/run": summing("print sum"),
};

function verb(cwd, line, options = {}) {
  const [name, ...args] = line.split(" ");
  const result = script(name, args, { cwd, ...options });
  return { ...result, ...(args.includes("--json") && JSON.parse(result.stdout)) };
}
const judged = (files, flags = "", options = {}) =>
  verb(folderWith({ ...PACKAGE, ...files }), `judge -d .${flags}`, options);
const rowsOf = ({ submissions }) =>
  submissions.map(({ name, verdict, ok, test }) => `${name} ${verdict} ${ok} ${test}`);

describe("judge -d PACKAGE", () => {
  test("passes if each submission gets what its folder says", () => {
    const result = judged(
      {
        "submissions/wrong_answer/two.js": wrongIf("n > 1"),
        "submissions/time_limit_exceeded/loop.js": program("while (n > 2); console.log(sum);"),
        "submissions/run_time_error/exit.js": "process.exit(1);",
        "submissions/other/any.js": wrongIf("n > 2"),
      },
      " --json",
    );
    expect(result).toMatchObject({
      status: 0,
      stderr: "Taken from the package: time limit 1 s (problem.yaml).\n",
    });
    expect(rowsOf(result)).toEqual([
      "accepted/right AC true null",
      "other/any.js WA true data/secret/3",
      "run_time_error/exit.js RTE true data/sample/1",
      "time_limit_exceeded/loop.js TLE true data/secret/3",
      "wrong_answer/two.js WA true data/secret/2",
    ]);
    expect(result.submissions.map(({ expected }) => expected).slice(0, 2)).toEqual([
      "accepted",
      null,
    ]);
  });

  test.each([
    ["accepted/two.js", wrongIf("n > 1"), /FAIL +accepted\/two.js +AC +WA .*secret\/2/],
    ["wrong_answer/right.js", RIGHT, /FAIL +wrong_answer\/right.js +WA +AC/],
    [
      "wrong_answer/both.js",
      program("process.exit(n > 2 ? 1 : 0);"),
      /WA +WA .*also RTE on data\/secret\/3/,
    ],
  ])("fails for %s", (name, source, row) => {
    expect(judged({ [`submissions/${name}`]: source })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(row),
    });
  });

  test("says when an accepted submission fails only by a file's CRLF", () => {
    const files = {
      "data/sample/1.in": "1\r\n5\r\n",
      "submissions/accepted/lf.js": RIGHT.replace(".trim()", `.replace("\\r", " 1").trim()`),
    };
    expect(judged(files).stdout).toMatch(/FAIL +accepted\/lf.js .*passes once .* LF line ends/);
    expect(judged(files, " -c submissions/accepted/lf.js").stdout).toMatch(
      /it has\sCRLF\sline\sends/,
    );
  });

  test("is no pass if a compiler is missing", () => {
    const env = { ...ENV, CXX: "no-such-compiler" };
    expect(judged({ "submissions/accepted/a.cpp": "int main() {}" }, "", { env })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/a.cpp +AC +not run .*no-such-compiler[^]*1 not run/),
    });
  });

  test.each(["a.hs", "runall"])("is no pass if %s is in an unknown language", (name) => {
    expect(rowsOf(judged({ [`submissions/accepted/${name}`]: "" }, " --json"))).toContain(
      `accepted/${name} not run false null`,
    );
  });

  test.each([
    ["validation: custom", "--tolerance 0.1", "there is no output validator"],
    ["validator_flags: float_tolerence 1", "--tolerance 0.1", "float_tolerence"],
    ["limits: {time_limit: soon}", "-t 9", "time_limit must be a number"],
    ["a: [", "--tolerance 0.1 -t 9 -m 999", "not valid YAML"],
  ])("with %j is refused, unless %s takes that setting's place", (yaml, flag, cause) => {
    const stderr = expect.stringContaining(cause);
    expect(judged({ "problem.yaml": yaml })).toMatchObject({ status: 2, stderr });
    expect(judged({ "problem.yaml": yaml }, ` ${flag}`)).toMatchObject({ status: 0, stderr });
  });

  test("blames a checker that rejects the right answer, and not the solution", () => {
    const cwd = folderWith({
      "problem.xml": `<problem><judging><testset name="tests"/></judging>
        <assets><checker><source path="check.js"/></checker></assets></problem>`,
      "tests/01": "2\n1 2\n",
      "tests/01.a": "3\n",
      "check.js": "process.exit(1);",
      "right.js": RIGHT,
    });
    expect(verb(cwd, "judge -d . -c right.js")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("check.js rejects the right answer"),
    });
  });

  test("takes an answer file that is only a hint to the validator, and keeps to its time", () => {
    const files = {
      "problem.yaml": "validation: custom\nlimits: {time_limit: 1, validation_time: 1}",
      "data/sample/1.ans": "hint\n",
      "output_validators/v/run": "#!/bin/sh\ngrep -q '[1-9]' && exit 42 || exit 43",
      "submissions/wrong_answer/zero.js": wrongIf("true"),
    };
    expect(judged(files).status).toBe(0);
    expect(judged(files, " -c submissions/wrong_answer/zero.js").status).toBe(1);
    const rejectsAll = {
      "data/sample/1.ans": "5\n",
      "output_validators/v/run": "#!/bin/sh\nexit 43",
    };
    expect(judged({ ...files, ...rejectsAll })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("rejects the right answer"),
    });
    expect(judged({ ...files, "output_validators/v/run": "#!/bin/sh\nsleep 9" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("still running after 1 s"),
    });
  });

  test("an answer file that is only a hint agrees with a reference, and may be printed in vain", () => {
    const cwd = folderWith({
      ...PACKAGE,
      ...PROBLEM,
      "problem.yaml": "validation: custom\nlimits: {time_limit: 1}",
      "data/sample/1.ans": "any\n",
      "output_validators/v/run":
        '#!/bin/sh\nread a <"$2"; read o; case $a$o in any[0-9]|33|66) exit 42;; esac; exit 43',
      "hint.sh": summing('print n == 1 ? "any" : sum'),
    });
    expect(verb(cwd, "judge sum -d .").status).toBe(0);
    expect(verb(cwd, "judge -d . -c ./hint.sh --json")).toMatchObject({ status: 1, passed: 2 });
  });

  test("keeps to the output limit, and passes over what is disabled", () => {
    const files = {
      "problem.yaml": "limits: {time_limit: 5, output: 1}",
      "submissions/accepted/long.js": program('console.log(sum + " ".repeat(2e6));'),
      "submissions/accepted/off.js.disabled": "",
      "data/secret/0.in.disabled": "",
      "data/secret/0.ans.disabled": "",
    };
    expect(rowsOf(judged(files, " --json"))).toEqual([
      "accepted/long.js OLE false data/sample/1",
      "accepted/right AC true null",
    ]);
  });

  test.each([
    ["include/", { "include/javascript/given.js": "" }, "not run"],
    [
      "the constants",
      { "problem.yaml": "constants: {most: 9}\nlimits: {time_limit: 1}" },
      "not run",
    ],
    ["NAME.files/", { "data/secret/2.files/table": "" }, "not run"],
    ["another language's include/", { "include/cpp/given.h": "" }, "RTE"],
  ])("a crash where %s is not supported", (_, files, verdict) => {
    const crash = { "submissions/run_time_error/a.js": 'require("./given-{{most}}.js");' };
    const { submissions } = judged({ ...files, ...crash }, " --json");
    expect(submissions.map((row) => row.verdict)).toEqual(["AC", verdict]);
    const alone = judged({ ...files, ...crash }, " -c submissions/run_time_error/a.js");
    expect(alone.status).toBe(verdict === "RTE" ? 1 : 2);
  });

  test("a #! line for another machine is neither the end of the table nor a crash", () => {
    const cwd = folderWith({
      ...PACKAGE,
      "submissions/accepted/mac.js": `#!/opt/none/node\n${RIGHT}`,
      "submissions/run_time_error/env.js": `#!/usr/bin/env no-such-node\n${RIGHT}`,
      "submissions/run_time_error/folder/run": "#!/usr/bin/env no-such-shell\n",
    });
    for (const name of ["accepted/mac.js", "run_time_error/env.js"])
      chmodSync(join(cwd, "submissions", name), 0o755);
    const { submissions } = verb(cwd, "judge -d . --json");
    expect(submissions.map((row) => row.verdict)).toEqual(["AC", "AC", "AC", "not run"]);
  });

  test("a Polygon package with no answers says to get the full one", () => {
    const cwd = folderWith({ "problem.xml": "<problem/>", "tests/01": "1 5\n", "a.js": RIGHT });
    expect(verb(cwd, "judge -d . -c a.js").stderr).toContain("only a full package");
  });

  test("holds a Polygon package's solutions to their tags", () => {
    const solution = (tag, name) =>
      `<solution tag="${tag}"><source path="solutions/${name}"/></solution>`;
    const cwd = folderWith({
      "problem.xml": `<problem><judging><testset name="tests"/></judging><assets><solutions>
        ${solution("main", "a.js")}${solution("accepted", "b.js")}${solution("wrong-answer", "b.js")}
        ${solution("do-not-run", "c.js")}</solutions></assets></problem>`,
      "tests/01": "2\n1 2\n",
      "tests/01.a": "3\n",
      "solutions/a.js": RIGHT,
      "solutions/b.js": wrongIf("n > 1"),
    });
    expect(rowsOf(verb(cwd, "judge -d . --json"))).toEqual([
      "solutions/a.js AC true null",
      "solutions/b.js WA false tests/01",
      "solutions/b.js WA true tests/01",
    ]);
  });

  test("stops a submission once its verdict is settled", () => {
    const cwd = folderWith(PACKAGE);
    const log = JSON.stringify(join(cwd, "runs"));
    put(cwd, {
      "submissions/rejected/a.js": program(`require("fs").appendFileSync(${log}, n + " ");`),
    });
    expect([verb(cwd, "judge -d .").status, textOf(cwd, "runs")]).toEqual([
      0,
      expect.not.stringContaining("3"),
    ]);
  });

  test("derives a time limit where none is stated, and -t wins", () => {
    const files = { "problem.yaml": "name: Sum\nlimits:\n  time_multiplier: 3\n" };
    expect(judged(files).stdout).toMatch(/\d+ s is 3 × the slowest accepted run/);
    expect(judged(files, " -t 7").stdout).toMatch(/ \/ 7 s\n\n1 submission on 3 tests/);
  });

  test("follows the package's comparison, unless a flag or the problem file has one", () => {
    const cwd = folderWith({
      ...PACKAGE,
      "problem.yaml": "validator_flags:\n  float_absolute_tolerance 0.01\n",
      "near.sh": summing("print sum + 0.005"),
      "problems/sum.mjs": PROBLEM["problems/sum.mjs"],
      "problems/exact.mjs": PROBLEM["problems/sum.mjs"].replace(
        "answer:",
        'compare: "exact", answer:',
      ),
    });
    const statuses = ["", " sum", " exact", " --tolerance 1e-6"].map(
      (more) => verb(cwd, `judge -d . -c ./near.sh${more}`).status,
    );
    expect(statuses).toEqual([0, 0, 1, 1]);
  });
});

test("new-case --draw adds stored cases that reach the bounds, of which few are large", () => {
  const [cwd, twin] = [folderWith(PROBLEM), folderWith(PROBLEM)];
  expect(verb(cwd, "new-case sum --draw 20").stdout).toMatch(/Added 20 cases of [\d,]+ KB/);
  const names = readdirSync(join(cwd, "cases/sum"));
  const inputs = names.map((name) => textOf(cwd, `cases/sum/${name}/input.txt`));
  const numbers = inputs.map((input) => input.trim().split(/\s+/));
  expect(new Set(inputs).size).toBe(20);
  expect(numbers.map(([n]) => n)).toEqual(expect.arrayContaining(["1", "20000"]));
  expect(numbers.flatMap(([, ...a]) => [...new Set(a)])).toEqual(
    expect.arrayContaining(["1", "999"]),
  );
  expect(inputs.filter((input) => input.length > 40_000).length).toBeLessThanOrEqual(2);
  for (const name of names)
    expect(JSON.parse(textOf(cwd, `cases/sum/${name}/case.json`)).why).toMatch(/\w/);
  expect(verb(cwd, "run-all").stdout).toContain("20 passed");

  verb(twin, "new-case sum --draw 20");
  expect(treeOf(twin)).toEqual(treeOf(cwd));
  verb(cwd, "new-case sum --draw 20");
  expect(treeOf(cwd)).toMatchObject(
    Object.fromEntries(Object.entries(treeOf(twin)).filter(([name]) => name.startsWith("cases"))),
  );
});

test("--draw reaches both ends of a total", () => {
  const cwd = folderWith({
    "problems/sum.mjs": `import { defineProblem } from "stackgrid";
      export default defineProblem({
        datasets: { counted: [1, 5000] },
        input(f) { const n = f.int("n", 1, 20_000); f.total("n", n, 20_000); return f.list(n, () => f.int("a", 1, 999)); },
        answer: () => 0,
      });`,
  });
  verb(cwd, "new-case sum --draw 10");
  const inputs = Object.entries(treeOf(cwd)).flatMap(([name, text]) =>
    name.endsWith("input.txt") ? text.slice(0, 8) : [],
  );
  expect(inputs).toEqual(expect.arrayContaining(["1\n20000 ", expect.stringMatching(/^5000\n/)]));
});

test("stress -c FOLDER says when it has checked no answer", () => {
  const cwd = folderWith({
    "problems/sum.mjs": PROBLEM["problems/sum.mjs"].replace(/answer:.*/, ""),
    "s/accepted/a.js": wrongIf("true"),
  });
  expect(verb(cwd, "stress sum -c s --seconds 0.01").stdout).toContain("(no answer was checked)");
});

test("stress -c FOLDER saves a case for each that passes the corpus, and says who is not caught", () => {
  // The first input is the generator's, so the search needs no time to find what it is to find.
  const cwd = folderWith({
    ...PROBLEM,
    "gen.sh": "#!/bin/sh\necho 4 5 6 7 8",
    "s/accepted/right/run": summing("print sum"),
    "s/accepted/wrong/run": summing("print sum + (first > 1)"),
    "s/wrong_answer/a/run": summing("print sum + (n > 2)"),
    "s/wrong_answer/b/run": summing("print sum + (n > 1)"),
    "s/wrong_answer/right/run": summing("print sum"),
  });
  const { status, stdout } = verb(
    cwd,
    "stress sum -c s --gen ./gen.sh --save kills --seconds 0.01",
  );
  expect(status).toBe(1);
  expect(stdout).toContain(
    "Accepted, but failing: accepted/wrong.\nStill not caught: wrong_answer/right.",
  );
  expect(readdirSync(join(cwd, "cases/sum"))).toEqual(["kills-a"]);
  expect(textOf(cwd, "cases/sum/kills-a/input.txt")).toBe("3 1 1 1\n");
  expect(rowsOf(verb(cwd, "judge sum -c s/wrong_answer --json"))).toEqual([
    "a WA true kills-a",
    "b WA true kills-a",
    "right AC false null",
  ]);
});

test.each(["judge", "stress"])(
  "%s holds a folder to one rule, and to a steady reference",
  (name) => {
    const cwd = folderWith({
      ...PROBLEM,
      "problems/coin.mjs": PROBLEM["problems/sum.mjs"].replace(/answer:.*/, "answer: Math.random,"),
      "cases/sum/a/input.txt": "1 5\n",
      "cases/coin/a/input.txt": "1 5\n",
      "s/wrong_answer/crash.js": "process.exit(1);",
      "t/wrong_answer/right.js": RIGHT,
    });
    expect(rowsOf(verb(cwd, `${name} sum -c s --json`))).toEqual([
      "wrong_answer/crash.js RTE false a",
    ]);
    expect(verb(cwd, `${name} coin -c t`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the reference is flaky"),
    });
  },
);

test("a case that is found for a later submission may catch one that the hunt missed", () => {
  // The first program goes wrong only once the second has been run, which is after its own hunt.
  const mark = JSON.stringify(`${folderWith()}/b-has-run`);
  const cwd = folderWith({
    ...PROBLEM,
    "s/wrong_answer/a.js": wrongIf(`require("fs").existsSync(${mark})`),
    "s/wrong_answer/b.js": program(`require("fs").writeFileSync(${mark}, "");`),
  });
  const hunted = verb(cwd, "stress sum -c s --save kills --seed 1 --seconds 0.01 --json");
  expect(rowsOf(hunted)).toEqual([
    "wrong_answer/b.js WA true kills-b",
    "wrong_answer/a.js WA true kills-b",
  ]);
});
