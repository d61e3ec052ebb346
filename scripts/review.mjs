#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, verbs } = await load();
const { review } = await verbs.review();

await command(import.meta.url, {
  operands: "[BASE]",
  flags: {},
  details: () => [
    "BASE is a tag, a commit, or a branch to find the fork from (default: the main line).",
  ],
  example: ["origin/main"],
  run: review,
});
