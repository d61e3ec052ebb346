#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, EXIT, print } = await load("cli/mod");
const { findChanges } = await load("review/changes");
const { findBase, findMovedSnapshots, listChangedCode } = await load("review/git");
const { reviewReport } = await load("review/report");
const { findStaleSnapshots } = await load("review/stale_snapshots");

const usage = {
  operands: "[BASE]",
  flags: {},
  details: () => [
    "BASE is a tag, a commit, or a branch to find the fork from (default: the main line).",
  ],
  example: ["origin/main"],
};

await command(import.meta.url, usage, async (call, [base]) => {
  // Never the shipped corpus: its history is not the user's.
  const workspace = call.workspace ?? process.cwd();
  const { commit, doubt } = await findBase(workspace, base);

  const changes = await findChanges(workspace, commit);
  const stale = findStaleSnapshots(workspace);
  const moved = await findMovedSnapshots(workspace, commit);
  const sources = await listChangedCode(workspace, commit);

  print(...(await reviewReport(changes, { commit, doubt, stale, moved, sources })));
  return EXIT.ok;
});
