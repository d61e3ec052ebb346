#!/usr/bin/env zx
import { load } from "../lib/build/load.mjs";

const { command, verbs } = await load();
const { review } = await verbs.review();

await command(import.meta.url, {
  operands: "[BASE]",
  flags: {},
  details: () => ["BASE is a branch, a tag or a commit (default: where this branch left main)."],
  example: ["origin/main"],
  run: review,
});
