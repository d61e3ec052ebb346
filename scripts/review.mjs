#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, EXIT, print } = await load("cli/mod");
const { changesSince } = await load("review/changes");
const { baseCommit, snapshotsGoneElsewhere } = await load("review/git");
const { reviewReport } = await load("review/report");
const { staleSnapshots } = await load("review/stale_snapshots");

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
  const { commit, doubt } = baseCommit(workspace, base);

  const changes = changesSince(workspace, commit);
  const behind = staleSnapshots(workspace);
  const moved = snapshotsGoneElsewhere(workspace, commit);

  print(...(await reviewReport(changes, { commit, doubt, behind, moved })));
  return EXIT.ok;
});
