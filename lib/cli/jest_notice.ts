import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifPossible } from "../programs/kill.ts";
import { warn } from "./io.ts";

const CONFIGS = ["js", "cjs", "mjs", "ts", "cts", "mts", "json"].map(
  (ending) => `jest.config.${ending}`,
);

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
  if (
    !hasJest ||
    /preset["']?\s*:\s*["']stackgrid["']|stackgrid\/jest-preset/.test(manifest + configs)
  )
    return;
  const step =
    configs === ""
      ? "run: npm pkg set jest.preset=stackgrid"
      : 'add preset: "stackgrid" to its config.';
  warn(
    `This project has Jest, and \`jest -u\` would delete the corpus's snapshots as obsolete.\nTo have Jest check the corpus instead, ${step}`,
  );
}
