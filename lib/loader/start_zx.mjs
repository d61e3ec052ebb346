#!/usr/bin/env node
// Stands in for the zx command in a checkout whose path zx misreads: see build.mjs.
import { main } from "zx/cli";

await main();
