// A workspace as git remembers it. Files are only ever read as text.
import { buffer } from "node:stream/consumers";
import { $ } from "zx";
import { escaped, quoted } from "../text/visible.ts";
import { CaseError } from "./files.ts";

const MAIN = ["main", "origin/main"];

/** Runs git and returns what it printed, or nothing if it failed. */
async function git(workspace: string, ...args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await $({ cwd: workspace, nothrow: true, quiet: true })`git ${args}`;
  return ok ? stdout : undefined;
}

async function commitNamed(workspace: string, name: string): Promise<string | undefined> {
  return (
    await git(workspace, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`)
  )?.trim();
}

/** The commit that `base` names; with none, the one where this branch left main. */
export async function baseCommit(workspace: string, base?: string): Promise<string> {
  if (!(await git(workspace, "--version")))
    throw new CaseError("git is needed, and cannot be started");
  if ((await git(workspace, "rev-parse", "--is-inside-work-tree"))?.trim() !== "true") {
    throw new CaseError(
      `${escaped(workspace)} is not in a git repository, so there is nothing to compare with`,
    );
  }
  if (base !== undefined) {
    const commit = await commitNamed(workspace, base);
    if (commit) return commit;
    throw new CaseError(
      `unknown BASE ${quoted(base)}; expected a branch, a tag or a commit of this repository`,
    );
  }
  const mains = (await Promise.all(MAIN.map((name) => commitNamed(workspace, name)))).flatMap(
    (commit) => commit ?? [],
  );
  const fork = mains.length > 0 ? await git(workspace, "merge-base", "HEAD", ...mains) : undefined;
  if (fork) return fork.trim();
  throw new CaseError(
    `this branch shares no commit with ${MAIN.join(" or ")}; name a BASE to compare with`,
  );
}

/** The files in these folders that differ between a commit and the working tree, new ones included. */
export async function changedFiles(
  workspace: string,
  commit: string,
  folders: string[],
): Promise<string[]> {
  const lists = await Promise.all([
    git(
      workspace,
      "diff",
      "--name-only",
      "-z",
      "--no-renames",
      "--relative",
      commit,
      "--",
      ...folders,
    ),
    git(workspace, "ls-files", "--others", "-z", "--", ...folders),
  ]);
  if (lists.includes(undefined))
    throw new CaseError(`git cannot compare the working tree with ${commit}`);
  return [...new Set(lists.join("").split("\0"))].filter((path) => path !== "");
}

/** A file's bytes in a commit, if it is there. */
export async function fileAt(
  workspace: string,
  commit: string,
  path: string,
): Promise<Buffer | undefined> {
  const reading = $({
    cwd: workspace,
    nothrow: true,
    quiet: true,
  })`git cat-file blob ${`${commit}:./${path}`}`;
  // From the stream, as zx's own result is already decoded as UTF-8.
  const bytes = await buffer(reading.stdout);
  return (await reading).ok ? bytes : undefined;
}
