#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, verbs } = await load();
const { exportVerb } = await verbs.export();

await command(import.meta.url, {
  operands: "PROBLEM DIR",
  flags: {},
  example: ["flipper", "data/secret"],
  run: exportVerb,
});
