import type { Known } from "../../stress/search.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { green, yellow } from "../colour.ts";
import { shortPath } from "../invocation.ts";
import { autopsyNotes } from "./failure.ts";
import { wrapped } from "./fit.ts";
import type { Hunted } from "./stress.ts";

/** A clean run says what it covered, since that is all that it proves. */
export function cleanReport({
  contestant,
  findings: { coverage, cutShort },
  autopsy,
  seed,
  file,
}: Hunted): string[] {
  const tried = counted(contestant.datasetsTried, "dataset");
  const count = (kind: Known["kind"]): number =>
    [...coverage.known.keys()].filter((known) => known.kind === kind).length;
  const drawn = [...coverage.drawn].map(
    ([shape, datasets]) => `${grouped(datasets)} ${escaped(shape)}`,
  );
  const missed = contestant.problem.shapes.filter(({ name }) => !coverage.drawn.has(name));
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
          ...wrapped(`The output was right, but: ${autopsyNotes(autopsy).join(" ")}`).map(yellow),
          `Input file: ${escaped(shortPath(file))}`,
        ]
      : []),
    `Seed ${seed}, ${counted(contestant.runs, "run")}.`,
  ];
}
