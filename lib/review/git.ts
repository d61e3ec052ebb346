// A workspace as git remembers it. Files are only ever read as text.
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { isCorpusSnapshot, SNAPSHOTS } from "../cases/workspace.ts";
import { UsageError } from "../machine/errors.ts";
import { systemReason } from "../system/system_error.ts";
import { joinLines } from "../text/lines.ts";
import { escaped, excerpt, quoted } from "../text/visible.ts";

/** Where a repository's main line may be. origin/HEAD is last: in a clone it may be any branch. */
const MAIN = [["main", "origin/main"], ["master", "origin/master"], ["origin/HEAD"]];

export interface Base {
  commit: string;
  /** Why this may not be the commit that was meant. */
  doubt?: string;
}

/** Runs git, with no shell. Exit code 1 with no error is its "no"; any other failure is an error. */
function git(workspace: string, args: string[], input?: string): Buffer | undefined {
  const options = { cwd: workspace, input, maxBuffer: Infinity, windowsHide: true };
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    ...options,
    env: { ...process.env, LC_ALL: "C" },
  });
  if (status === 0) return stdout;
  if (error && status === null)
    throw new UsageError(`git is needed, and cannot be started: ${systemReason(error)}`);
  const said = stderr.toString().trim();
  if (status === 1 && !/^(fatal|error)/m.test(said)) return undefined;
  if (/^fatal: not a git repository \(or any/.test(said))
    throw new UsageError(
      `${escaped(workspace)} is not in a git repository, so there is nothing to compare with`,
    );
  throw new UsageError(
    [`git ${args[0]} failed:`, ...excerpt(said.replaceAll("\t", "  "), 8, 200)].join("\n  "),
  );
}

function ask(workspace: string, ...args: string[]): string | undefined {
  return git(workspace, args)?.toString().trim();
}

function commitNamed(workspace: string, name: string): string | undefined {
  return ask(workspace, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
}

/** Where this branch left the named one, or with none the main line. A tag or a commit is itself. */
export function baseCommit(workspace: string, base?: string): Base {
  const isShallow = ask(workspace, "rev-parse", "--is-shallow-repository") === "true";
  const shallow = isShallow
    ? ". This clone is shallow: run git fetch --unshallow, or check out with fetch-depth: 0"
    : "";
  const forkFrom = (commits: string[]): string | undefined =>
    commits.length > 0 && commitNamed(workspace, "HEAD")
      ? ask(workspace, "merge-base", "HEAD", ...commits)
      : undefined;
  if (base === undefined) {
    const mains = MAIN.map((names) => names.flatMap((name) => commitNamed(workspace, name) ?? []));
    const commit = forkFrom(mains.find(({ length }) => length > 0) ?? []);
    if (isShallow && commit && commit === commitNamed(workspace, "HEAD"))
      return { commit, doubt: `The base is this very commit${shallow}.` };
    if (commit) return { commit };
    throw new UsageError(
      `this branch shares no commit with main, master or origin/HEAD; name a BASE to compare with${shallow}`,
    );
  }

  const tip = commitNamed(workspace, base);
  if (!tip)
    throw new UsageError(
      `unknown BASE ${quoted(base)}; expected a branch, a tag or a commit of this repository${shallow}`,
    );
  const ref = ask(
    workspace,
    "rev-parse",
    "--verify",
    "--quiet",
    "--symbolic-full-name",
    "--end-of-options",
    base,
  );
  if (!/^refs\/(heads|remotes)\//.test(ref ?? "")) return { commit: tip };
  const commit = forkFrom([tip]);
  return commit
    ? { commit }
    : {
        commit: tip,
        doubt: `No fork point was found, so this compares with that branch's last commit${shallow}.`,
      };
}

/** The files in these folders that differ from a commit's, each with the blob that it was, if any. */
export function changedFiles(
  workspace: string,
  commit: string,
  folders: string[],
): Map<string, string | undefined> {
  const fields = (...args: string[]): string[] => {
    const printed = git(workspace, [...args, "--", ...folders]);
    if (!printed) throw new UsageError(`git cannot compare the working tree with ${commit}`);
    return printed.toString().split("\0").slice(0, -1);
  };
  const files = new Map<string, string | undefined>(
    fields("ls-files", "--others", "-z").map((path) => [path, undefined]),
  );
  const diff = fields("diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", commit);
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

/** The bytes of many blobs, from one process. One that git does not have is an error. */
export function readBlobs(workspace: string, blobs: string[]): Map<string, Buffer> {
  const printed = git(workspace, ["cat-file", "--batch"], joinLines(blobs)) ?? Buffer.alloc(0);
  let at = 0;
  return new Map(
    blobs.map((blob) => {
      const start = printed.indexOf("\n", at) + 1;
      const size = / blob (\d+)\n$/.exec(printed.toString("latin1", at, start))?.[1];
      if (size === undefined)
        throw new UsageError(
          `git does not have ${blob}, a file of the base. If this is a partial clone, it needs its remote`,
        );
      at = start + Number(size) + 1;
      return [blob, printed.subarray(start, at - 1)];
    }),
  );
}

/** Snapshot files of the commit that lay outside this workspace and are gone: a corpus that moved. */
export function snapshotsGoneElsewhere(workspace: string, commit: string): string[] {
  const here = `${ask(workspace, "rev-parse", "--show-prefix") ?? ""}${SNAPSHOTS}/`;
  const options = ["--name-only", "-z", "--no-renames", "--no-relative", "--diff-filter=D"];
  const gone =
    ask(workspace, "diff", ...options, commit, "--", `:(top,glob)**/${SNAPSHOTS}/*.snap`) ?? "";
  return gone
    .split("\0")
    .filter((path) => !path.startsWith(here) && isCorpusSnapshot(`${SNAPSHOTS}/${basename(path)}`));
}
