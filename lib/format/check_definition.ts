import type { Framing } from "../machine/problem.ts";
import { quoted } from "../text/visible.ts";
import type { Definition } from "./definition.ts";
import { checkKeys, DefinitionError, refuseValue } from "./errors.ts";
import { isClosingLine } from "./fields.ts";

const KEYS = [
  "title",
  "datasets",
  "limits",
  "input",
  "solution",
  "start",
  "step",
  "answer",
  "scene",
  "compare",
  "shapes",
];
const RULES = ["start", "step", "answer", "scene"];

type Given = Partial<Record<string, unknown>>;

export function isObject(value: unknown): value is Given {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value of an object's only key. */
function only(key: string, value: unknown): unknown {
  return isObject(value) && Object.keys(value).length === 1 ? value[key] : undefined;
}

export function framingOf(datasets: unknown = "one"): Framing {
  if (datasets === "one") return { kind: "single" };
  if (datasets === "until-end") return { kind: "until-end" };
  const terminator = only("until", datasets);
  const range = only("counted", datasets);
  if (isClosingLine(terminator)) return { kind: "terminated", terminator };
  if (!Array.isArray(range)) {
    const forms = '"one", "until-end", { counted: [min, max] } or { until: "0 0" }';
    return refuseValue("datasets", forms, datasets, "datasets");
  }
  const [min, max] = range as number[];
  if (
    range.length === 2 &&
    range.every(Number.isSafeInteger) &&
    min >= 0 &&
    max >= Math.max(1, min)
  )
    return { kind: "counted", range: { min, max } };
  return refuseValue("datasets.counted", "[min, max], a range that is not empty", range, "counted");
}

function checkCompare(compare: unknown): void {
  const tolerance = only("tolerance", compare);
  if (typeof tolerance === "number" && tolerance >= 0) return;
  const checker = only("checker", compare);
  if (typeof checker === "string" && checker !== "") return;
  if (
    typeof compare === "function" ||
    compare === "loose" ||
    compare === "tokens" ||
    compare === "exact"
  )
    return;
  refuseValue(
    "compare",
    '"loose", "tokens", "exact", { tolerance: 1e-6 }, { checker: "check.cpp" } or a function',
    compare,
    "compare",
  );
}

/** The ranges are those of --time-limit and --memory. */
function checkLimits(limits: unknown): void {
  if (!isObject(limits))
    refuseValue("limits", "an object such as { seconds: 2, megabytes: 256 }", limits, "limits");
  checkKeys("key of limits", limits, ["seconds", "megabytes"]);
  const { seconds = 1, megabytes = 1 } = limits;
  if (typeof seconds !== "number" || !(seconds > 0 && seconds <= 86_400))
    refuseValue("limits.seconds", "a number above 0 and up to 86,400", seconds, "seconds");
  if (typeof megabytes !== "number" || !Number.isSafeInteger(megabytes) || megabytes < 1)
    refuseValue("limits.megabytes", "a whole number from 1", megabytes, "megabytes");
}

function checkAnswering(given: Given): void {
  const rule = ["answer", ...RULES].find((key) => given[key] !== undefined);
  if (given.solution !== undefined && rule)
    throw new DefinitionError(
      `solution and ${rule} are both given; the answer comes from one or the other`,
      "solution",
    );
  if (rule && given.answer === undefined)
    throw new DefinitionError(`${rule} is given, but no answer to give the right output`, rule);
}

/** Refuses whatever the types would, since a problem file is run without being type-checked. */
export function checkDefinition(given: unknown): asserts given is Definition {
  if (!isObject(given)) refuseValue("the default export", "defineProblem({ … })", given);
  checkKeys("key", given, KEYS);
  for (const key of ["input", ...RULES]) {
    const isLeftOut = given[key] === undefined && key !== "input";
    if (!isLeftOut && typeof given[key] !== "function")
      refuseValue(key, "a function", given[key], key);
  }
  for (const key of ["title", "solution"]) {
    if (given[key] !== undefined && (typeof given[key] !== "string" || !given[key]))
      refuseValue(key, "a string", given[key], key);
  }
  checkAnswering(given);
  if (given.compare !== undefined) checkCompare(given.compare);
  if (given.limits !== undefined) checkLimits(given.limits);
  const { shapes = {} } = given;
  if (!isObject(shapes)) refuseValue("shapes", "an object of functions", shapes, "shapes");
  for (const [name, shape] of Object.entries(shapes)) {
    if (typeof shape !== "function")
      refuseValue(`the shape ${quoted(name)}`, "a function", shape, name);
  }
}
