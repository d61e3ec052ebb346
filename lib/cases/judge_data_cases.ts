// Turns judge data into cases. A test is not added again if some case has the same input.
import { readFileSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import type { Problem } from "../machine/problem.ts";
import { checkInput, type InputOptions } from "../machine/read_input.ts";
import type { DataFile, JudgeData } from "../testdata/judge_data.ts";
import { cleanText } from "../text/encoding.ts";
import { digestOf } from "../system/digest.ts";
import { sourceOf } from "../text/source.ts";
import { checkCaseSize, isSample, loadCase } from "./case.ts";
import { nameForTest, takenNames } from "./case_names.ts";
import { type NewCase, removeDeadStages } from "./create_cases.ts";

export interface DataCase extends NewCase {
  /** The test's answer file, or else its input. */
  file: string;
  /** The existing case with the same input. The test is still run, since its answer may differ. */
  twin?: { name: string; lacksAnswer: boolean };
}

function readDataFile({ name, path, size }: DataFile): Buffer {
  checkCaseSize(name, size);
  return readFileSync(path);
}

const SECRET = /(^|\/)secret\//;

/**
 * The `sample` setting for a test of the data in `dir`. It is true in a package's data/sample, and
 * false for a secret test whose name alone would get it published.
 */
function sampleSetting(dir: string, test: DataFile, name: string): boolean | undefined {
  const folders = resolve(dir).split(sep);
  // The user may have named the package, its data/ or its data/sample/.
  const path = [...folders.slice(folders.at(-1) === "sample" ? -2 : -1), test.name].join("/");
  if (/(^|\/)data\/sample\//.test(path) && !SECRET.test(path)) return true;
  const isSecret = SECRET.test([...folders, test.name].join("/"));
  return isSecret && isSample({ name, settings: {} }) ? false : undefined;
}

/** A case for each test, read one at a time. `earlier` names the cases made from this data before. */
export function dataCases(
  workspace: string,
  problem: Problem,
  { tests }: JudgeData,
  { why, dir }: { why?: string; dir: string },
  reading: Omit<InputOptions, "file">,
): { cases: Iterable<DataCase>; earlier: string[] } {
  removeDeadStages(workspace, problem);
  const taken = takenNames(workspace, problem);
  const sources = new Set(tests.map(({ input }) => input.name));
  const earlier: string[] = [];
  const stored = new Map<string, { name: string; hasExpected: boolean }>();
  for (const name of taken.values()) {
    const { input, expected, settings } = loadCase(workspace, problem, name);
    if (sources.has(settings.source?.replace(/^.*?: /, "") ?? "")) earlier.push(name);
    const digest = digestOf(cleanText(input));
    if (!stored.get(digest)?.hasExpected)
      stored.set(digest, { name, hasExpected: expected !== undefined });
  }
  function* cases(): Generator<DataCase, void> {
    for (const { name: path, input, answer } of tests) {
      const bytes = readDataFile(input);
      const twin = stored.get(digestOf(cleanText(bytes)));
      const name = nameForTest(path, taken);
      if (!twin) {
        checkInput(problem, sourceOf(bytes), { ...reading, file: input.name });
        taken.set(name.toLowerCase(), name);
      }
      yield {
        name,
        settings: {
          why,
          source: `${basename(resolve(dir))}: ${input.name}`,
          sample: sampleSetting(dir, input, name),
        },
        files: () => ({ input: readDataFile(input), expected: answer && readDataFile(answer) }),
        file: (answer ?? input).name,
        twin: twin && { name: twin.name, lacksAnswer: Boolean(answer) && !twin.hasExpected },
      };
    }
  }
  return { cases: cases(), earlier };
}
