import { expect, test } from "@jest/globals";
import { flipper } from "../problems/flipper/mod.ts";
import { parseCommandLine } from "../programs/command_line.ts";
import { zxArgs } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";
import { measureWorkloads } from "./bench.ts";

const SOLVE = [process.execPath, ...zxArgs("solve")];
const small = { ...flipper, workloads: [{ shape: "mixed", megabytes: 0.1 }] };

test("times a workload against a command with the same output", async () => {
  const [heading, row] = await measureWorkloads(
    SOLVE,
    [small],
    parseCommandLine(solution("flipper")),
  );
  expect(Object.fromEntries(heading.map((name, i) => [name, row[i]]))).toMatchObject({
    input: "0.1 MB",
    median: expect.stringMatching(/^\d+\.\d\d s$/),
    ratio: expect.stringMatching(/^\d+\.\d\d$/),
  });
});

test("gives no times for a command with other output", async () => {
  expect(
    await measureWorkloads(SOLVE, [small], parseCommandLine(solution("flipper", "last-flip-left"))),
  ).toBeUndefined();
});
