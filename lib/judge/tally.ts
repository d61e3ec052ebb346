import { compareWeights } from "../machine/shrink_pass.ts";
import type { Sighting } from "../stress/hints.ts";
import type { Judged, TestRow } from "./rows.ts";
import { sizeOf } from "./suite.ts";

/** How many outputs are kept to tell whether a program always prints the same. */
const MOST_SIGHTINGS = 30;

/** The results of a suite, in memory that does not grow with its tests' sizes. */
export class Tally {
  readonly rows: TestRow[] = [];
  readonly sightings: Sighting[] = [];
  /** The result to show in full: the gravest kind, and of those the smallest input. */
  worst: Judged | undefined;

  add(judged: Judged): void {
    const { row, sighting } = judged;
    this.rows.push(row);
    if (sighting && this.sightings.length < MOST_SIGHTINGS) this.sightings.push(sighting);
    const weight = ({ row, test }: Judged): number[] => [
      ["PE", "DATA", "AC"].indexOf(row.verdict),
      sizeOf(test),
    ];
    const isNoteworthy = row.verdict !== "AC" || row.stderr !== undefined;
    if (isNoteworthy && (!this.worst || compareWeights(weight(judged), weight(this.worst)) < 0))
      this.worst = judged;
  }

  /** The first that is not AC, with DATA last. */
  get verdict(): TestRow["verdict"] {
    const others = this.rows.map((row) => row.verdict).filter((verdict) => verdict !== "AC");
    return others.find((verdict) => verdict !== "DATA") ?? others.at(0) ?? "AC";
  }
}
