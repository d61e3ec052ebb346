#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, EXIT, print } = await load("cli/mod");
const { findBase, findCaveats, findChanges, inputLocator, reviewReport } = await load("cli/review");

const usage = {
  operands: "[BASE]",
  flags: {},
  details: () => [
    "BASE is a tag, a commit, or the branch that this one started from (default: main or master).",
  ],
  example: ["origin/main"],
};

await command(import.meta.url, usage, async (call, [name]) => {
  const workspace = call.workspace ?? process.cwd();
  const base = await findBase(workspace, name);

  // Compares the snapshots in the working tree with the base's. It runs no case.
  const changes = await findChanges(workspace, base);
  const caveats = await findCaveats(workspace, base);

  print(...(await reviewReport(changes, caveats, await inputLocator(workspace))));
  return EXIT.ok;
});
