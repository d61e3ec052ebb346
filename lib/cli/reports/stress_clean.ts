import type { StoredTest } from "../../stress/stored_tests.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { shortPath } from "../invocation.ts";
import { green, yellow } from "../terminal.ts";
import { crashNotes } from "./failure.ts";
import { wrapped } from "./layout.ts";
import type { Outcome } from "./stress.ts";

/** A clean run says what it covered, since that is all that it proves. */
export function cleanReport({
  submission,
  findings: { coverage, cutShort, crash, file },
  seed,
}: Outcome): string[] {
  const tried = counted(submission.datasetsTried, "dataset");
  const count = (kind: StoredTest["kind"]): number =>
    [...coverage.stored.keys()].filter((test) => test.kind === kind).length;
  const drawn = [...coverage.drawn].map(
    ([shape, datasets]) => `${grouped(datasets)} ${escaped(shape)}`,
  );
  const missed = submission.problem.shapes.filter(({ name }) => !coverage.drawn.has(name));
  const covered = [
    count("last") > 0 && "your last failure",
    count("file") > 0 && "the given file",
    count("data") > 0 && counted(count("data"), "file") + " of judge data",
    count("case") > 0 && counted(count("case"), "case"),
    drawn.length > 0 && `drawn datasets (${drawn.join(", ")})`,
  ].filter((text) => typeof text === "string");
  const untried = missed.map(
    ({ name, extreme }) => `${escaped(name)} (${extreme ? "add --extreme" : "raise --seconds"})`,
  );
  return [
    cutShort
      ? `Stopped by Ctrl-C after ${tried} with no failure.`
      : green(`No failure in ${tried}.`),
    ...(covered.length > 0
      ? wrapped(
          `Covered: ${covered.join("; ")}. The largest input had ${counted(coverage.largestBytes, "byte")}.`,
          "  ",
        )
      : []),
    ...(untried.length > 0 ? wrapped(`Not reached: ${untried.join(", ")}.`, "  ") : []),
    ...(file
      ? [
          ...wrapped(`The output was right, but: ${crashNotes(crash).join(" ")}`).map(yellow),
          `Input file: ${escaped(shortPath(file))}`,
        ]
      : []),
    `Seed ${seed}, ${counted(submission.runs, "run")}.`,
  ];
}
