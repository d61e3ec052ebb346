import { expect, test } from "@jest/globals";
import serializer, { wrap } from "jest-snapshot-serializer-raw";
import { caseId, caseNames, loadCase } from "../cases/case.ts";
import { findContradictions } from "../cases/faults.ts";
import { matchesStored, runCase } from "../cases/run_case.ts";
import { readSnapshots } from "../cases/snapshot_file.ts";
import { HOME } from "./folders.ts";

/** One Jest snapshot test for each case folder of a problem. */
export function testSnapshots(problem) {
  expect.addSnapshotSerializer(serializer);
  for (const name of caseNames(HOME, problem)) {
    test(caseId(problem, name), async () => {
      const loaded = loadCase(HOME, problem, name);
      const run = await runCase(loaded);
      // First, so that `jest -u` cannot lock an output that contradicts expected.txt.
      expect(findContradictions(loaded, run)).toEqual([]);
      const stored = readSnapshots(HOME, problem.name).get(caseId(problem, name)) ?? "";
      expect(wrap(matchesStored(run, stored) ? stored : run.entry)).toMatchSnapshot();
    });
  }
}
