// A workspace as git remembers it. Files are only ever read as text. It takes git 2.30 or newer,
// for the --end-of-options of rev-parse.
import { basename } from "node:path";
import { $, which } from "zx/core";
import { CASES, isCorpusSnapshot, SNAPSHOTS } from "../cases/workspace.ts";
import { UsageError } from "../machine/errors.ts";
import { quoteForShell } from "../system/shell.ts";
import { joinLines } from "../text/lines.ts";
import { escaped, excerpt, quoted } from "../text/visible.ts";

/** Where a repository's main line may be. origin/HEAD is last: in a clone it may be any branch. */
const MAIN = [["main", "origin/main"], ["master", "origin/master"], ["origin/HEAD"]];

export interface Base {
  commit: string;
  /** Why this may not be the commit that was meant. */
  doubt?: string;
  /** If the corpus has moved since, its folder at that commit, from the top of the repository. */
  movedFrom?: string;
}

/** What git prints, or nothing if it answers "no" with exit code 1. Any other failure is an error. */
async function git(workspace: string, args: string[], input?: string): Promise<Buffer | undefined> {
  // zx returns text, but a blob may be UTF-16, so the raw bytes are taken from zx's store.
  const store = { stdout: [] as Buffer[], stderr: [], stdall: [] };
  const { exitCode, stderr } = await $({
    // The system's own shell: zx would ask for bash, which Windows and Alpine lack.
    shell: true,
    quote: quoteForShell,
    prefix: "",
    postfix: "",
    env: { ...process.env, LC_ALL: "C" },
    input,
    store,
    nothrow: true,
    quiet: true,
  })`git -C ${workspace} ${args}`;
  if (exitCode === 0) return Buffer.concat(store.stdout);
  if (!(await which("git", { nothrow: true })))
    throw new UsageError("git is needed, and is not on the PATH");
  const said = stderr.trim();
  if (exitCode === 1 && !/^(fatal|error)/m.test(said)) return undefined;
  if (/^fatal: not a git repository \(or any/.test(said))
    throw new UsageError(
      `${escaped(workspace)} is not in a git repository, so there is nothing to compare with`,
    );
  throw new UsageError(
    [`git ${args[0]} failed:`, ...excerpt(said.replaceAll("\t", "  "), 8, 200)].join("\n  "),
  );
}

async function gitText(workspace: string, ...args: string[]): Promise<string | undefined> {
  return (await git(workspace, args))?.toString().trim();
}

function revParse(
  workspace: string,
  name: string,
  ...flags: string[]
): Promise<string | undefined> {
  return gitText(workspace, "rev-parse", "--verify", "--quiet", ...flags, "--end-of-options", name);
}

function findCommit(workspace: string, name: string): Promise<string | undefined> {
  return revParse(workspace, `${name}^{commit}`);
}

/** The last commits of the main line, here and on the remote. */
async function findMainLine(workspace: string): Promise<string[]> {
  for (const names of MAIN) {
    const commits = await Promise.all(names.map((name) => findCommit(workspace, name)));
    const found = commits.filter((commit) => commit !== undefined);
    if (found.length > 0) return found;
  }
  return [];
}

/** For a branch, the commit where this one forked from it. The default branch is the main line. */
async function findBaseCommit(workspace: string, base?: string): Promise<Base> {
  const isShallow = (await gitText(workspace, "rev-parse", "--is-shallow-repository")) === "true";
  const shallow = isShallow
    ? ". This clone is shallow: run git fetch --unshallow, or check out with fetch-depth: 0"
    : "";
  const head = await findCommit(workspace, "HEAD");
  const findFork = async (commits: string[]): Promise<string | undefined> =>
    head && commits.length > 0 ? gitText(workspace, "merge-base", head, ...commits) : undefined;

  if (base === undefined) {
    const commit = await findFork(await findMainLine(workspace));
    if (!commit)
      throw new UsageError(
        `this branch shares no commit with main, master or origin/HEAD; name a BASE to compare with${shallow}`,
      );
    if (isShallow && commit === head)
      return { commit, doubt: `The base is this very commit${shallow}.` };
    return { commit };
  }

  const tip = await findCommit(workspace, base);
  if (!tip)
    throw new UsageError(
      `unknown BASE ${quoted(base)}; expected a branch, a tag or a commit of this repository${shallow}`,
    );
  const ref = await revParse(workspace, base, "--symbolic-full-name");
  if (!/^refs\/(heads|remotes)\//.test(ref ?? "")) return { commit: tip };
  const commit = await findFork([tip]);
  if (commit) return { commit };
  const doubt = `No fork point was found, so this compares with that branch's last commit${shallow}.`;
  return { commit: tip, doubt };
}

async function listed(workspace: string, commit: string, args: string[]): Promise<string[]> {
  const printed = await git(workspace, args);
  if (!printed) throw new UsageError(`git cannot compare the working tree with ${commit}`);
  return printed.toString().split("\0").slice(0, -1);
}

/** The files in these folders that differ from a commit's, each with the blob that it was, if any. */
export async function listChangedFiles(
  workspace: string,
  commit: string,
  folders: string[],
): Promise<Map<string, string | undefined>> {
  const list = (...args: string[]): Promise<string[]> =>
    listed(workspace, commit, [...args, "--", ...folders]);
  const untracked = await list("ls-files", "--others", "-z");
  const files = new Map<string, string | undefined>(untracked.map((path) => [path, undefined]));
  const diff = await list(
    "diff",
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--relative",
    commit,
  );
  for (let at = 0; at < diff.length; at += 2) {
    const [mode, , blob] = diff[at].split(" ");
    if (mode === ":120000" || mode === ":160000")
      throw new UsageError(
        `${escaped(diff[at + 1])} was a link or a submodule at ${commit.slice(0, 7)}; run review where its files are`,
      );
    files.set(diff[at + 1], /^0+$/.test(blob) ? undefined : blob);
  }
  return files;
}

/** The changed files, except the corpus and Markdown. Any of them may be a problem's reference. */
export async function listChangedCode(workspace: string, commit: string): Promise<string[]> {
  const others = [CASES, SNAPSHOTS, "*.md"].map((path) => `:(exclude)${path}`);
  const diff = ["diff", "--name-only", "-z", "--relative", commit, "--", ...others];
  const added = await listed(workspace, commit, ["ls-files", "--others", "-z", "--", "problems"]);
  return [...added, ...(await listed(workspace, commit, diff))];
}

/** The bytes of many blobs, from one process. One that git does not have is an error. */
export async function readBlobs(workspace: string, blobs: string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  // Given no input, zx leaves git's standard input open, and git would wait.
  if (blobs.length === 0) return contents;
  const printed =
    (await git(workspace, ["cat-file", "--batch"], joinLines(blobs))) ?? Buffer.alloc(0);
  let at = 0;
  for (const blob of blobs) {
    const start = printed.indexOf("\n", at) + 1;
    const size = / blob (\d+)\n$/.exec(printed.toString("latin1", at, start))?.[1];
    if (size === undefined)
      throw new UsageError(
        `git does not have ${blob}, a file of the base. If this is a partial clone, it needs its remote`,
      );
    at = start + Number(size) + 1;
    contents.set(blob, printed.subarray(start, at - 1));
  }
  return contents;
}

/** The workspace's folder from the top of the repository: "", or a path that ends with a slash. */
export async function findPrefix(workspace: string): Promise<string> {
  return (await gitText(workspace, "rev-parse", "--show-prefix")) ?? "";
}

/** The files that a commit had in these folders below `prefix`, each with its blob. */
export async function listFilesAt(
  workspace: string,
  commit: string,
  prefix: string,
  folders: string[],
): Promise<Map<string, string>> {
  const args = ["ls-tree", "-r", "-z", "--full-tree", `${commit}:${prefix}`, "--", ...folders];
  const rows = await listed(workspace, commit, args);
  return new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.split(/\s/)[2]]));
}

/** The snapshot files that a commit had outside this workspace, and that are now gone. */
export async function findMovedSnapshots(workspace: string, commit: string): Promise<string[]> {
  const here = `${await findPrefix(workspace)}${SNAPSHOTS}/`;
  const options = ["--name-only", "-z", "--no-renames", "--no-relative", "--diff-filter=D"];
  const anywhere = `:(top,glob)**/${SNAPSHOTS}/*.snap`;
  const gone = (await gitText(workspace, "diff", ...options, commit, "--", anywhere)) ?? "";
  return gone
    .split("\0")
    .filter((path) => !path.startsWith(here) && isCorpusSnapshot(`${SNAPSHOTS}/${basename(path)}`));
}

/** What to compare with. A corpus that is new here has moved, if exactly one is gone from elsewhere. */
export async function findBase(workspace: string, name?: string): Promise<Base> {
  const base = await findBaseCommit(workspace, name);
  const gone = await findMovedSnapshots(workspace, base.commit);
  const folders = new Set(gone.map((path) => path.slice(0, path.lastIndexOf(`${SNAPSHOTS}/`))));
  if (folders.size !== 1) return base;
  const here = await listed(workspace, base.commit, [
    "ls-tree",
    "-z",
    "--name-only",
    base.commit,
    `${SNAPSHOTS}/`,
  ]);
  return here.some(isCorpusSnapshot) ? base : { ...base, movedFrom: [...folders][0] };
}
