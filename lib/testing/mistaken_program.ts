// A contest solution with one known mistake, or with none: node PROGRAM PROBLEM [MISTAKE [VARIANT]]
import { readFileSync } from "node:fs";
import { SHIPPED } from "../problems/mod.ts";
import { outputOfVariant } from "../stress/diagnose.ts";

const [name, id, variant = 0] = process.argv.slice(2);
const problem = SHIPPED.find((each) => each.name === name);
const mistake = id ? problem.mistakes.find((each) => each.id === id).variants[variant] : {};
process.stdout.write(outputOfVariant(problem, mistake, readFileSync(0, "utf8")));
