import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";
import { shellWord } from "./invocation.ts";
import { warn } from "./terminal.ts";

const CONFIGS = ["js", "cjs", "mjs", "ts", "cts", "mts", "json"].map(
  (ending) => `jest.config.${ending}`,
);

/** Jest's own snapshots are named after a test file, and so have another dot. */
const OURS = "/__snapshots__/[^./]+[.]snap$";

function textAt(path: string): string {
  return ifPossible(() => readFileSync(path, "utf8")) ?? "";
}

/** A Jest that has not been told of the corpus takes its snapshots for obsolete. */
export function warnOfJest(workspace: string, home: string): void {
  let project = workspace;
  while (!existsSync(join(project, "package.json")) && dirname(project) !== project)
    project = dirname(project);
  if (project === home) return;
  const manifest = textAt(join(project, "package.json"));
  const configs = CONFIGS.map((name) => textAt(join(project, name))).join("");
  const hasJest = configs !== "" || /"jest"\s*:|"[^"]*\bjest( [^"]*)?"\s*[,}\n]/.test(manifest);
  if (!hasJest || /modulePathIgnorePatterns[^]*?__snapshots__/.test(manifest + configs)) return;
  const ending = /"type"\s*:\s*"module"/.test(manifest) ? "cjs" : "js";
  const test = relative(".", join(workspace, `corpus.test.${ending}`));
  const line = 'require("stackgrid/jest");';
  const ignoring =
    configs === ""
      ? `npm pkg set ${shellWord(`jest.modulePathIgnorePatterns[]=${OURS}`)}`
      : `and in Jest's config: modulePathIgnorePatterns: ["${OURS}"]`;
  warn(
    [
      "This project has Jest, and `jest -u` would delete the corpus's snapshots as obsolete.",
      "To have Jest check the corpus instead:",
      `  echo ${IS_WINDOWS ? line : shellWord(line)} >> ${shellWord(test)}`,
      `  ${ignoring}`,
    ].join("\n"),
  );
}
