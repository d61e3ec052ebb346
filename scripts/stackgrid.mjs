#!/usr/bin/env node
// The installed command: `stackgrid VERB` runs scripts/VERB.mjs.
import { load } from "../lib/loader/load.mjs";

const { dispatch } = await load("cli/mod");

const script = dispatch(import.meta.url);
if (script) await import(script);
