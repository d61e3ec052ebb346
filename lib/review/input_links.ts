import { existsSync } from "node:fs";
import { join } from "node:path";
import { INPUT, SETTINGS } from "../cases/case.ts";
import { CASES } from "../cases/workspace.ts";
import type { InputLocator } from "./changed_answer.ts";
import { findPrefix } from "./git.ts";

/** Links to inputs are relative to the repository's top. A GitHub job summary needs whole URLs. */
export async function inputLocator(workspace: string): Promise<InputLocator> {
  const {
    GITHUB_SERVER_URL: server,
    GITHUB_REPOSITORY: repository,
    GITHUB_SHA: commit,
  } = process.env;
  const root = server && repository && commit ? `${server}/${repository}/blob/${commit}/` : "";
  const prefix = await findPrefix(workspace);
  return (id) => {
    // A case with a recipe has no input.txt.
    const file = existsSync(join(workspace, CASES, id, INPUT)) ? INPUT : SETTINGS;
    const path = `${CASES}/${id}/${file}`;
    return { path, url: root + (prefix + path).split("/").map(encodeURIComponent).join("/") };
  };
}
