#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { generate, listShapes } = await verbs.generate();

await command(import.meta.url, {
  operands: "PROBLEM",
  flags: {
    seed: flag.seed("which input to make (default 1)"),
    datasets: flag.integer("--datasets N", "how many (default 10, or 1 if a file holds one)", 1),
    shape: flag.text("--shape NAME", "what kind (default mixed)"),
    size: flag.integer("--size N", "how large each is; may pass the contest's bounds", 0),
  },
  details: listShapes,
  example: ["flipper", "--shape", "max", "--seed", "7"],
  run: generate,
});
