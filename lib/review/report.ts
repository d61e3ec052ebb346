import { EXPECTED } from "../cases/case.ts";
import { type Entry, isCut } from "../cases/snapshot_entry.ts";
import { groupedBy } from "../machine/collections.ts";
import { joinLines, splitLines } from "../text/lines.ts";
import { visible } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import type { Caveats } from "./caveats.ts";
import { caseHeading, changedAnswer, type InputLocator, partsDiff } from "./changed_answer.ts";
import {
  ANSWER_PARTS,
  type ChangedEntry,
  type Changes,
  differingParts,
  expectedPath,
  type Versions,
} from "./changes.ts";
import { code, diffBlock, diffLines, prose, textBlock } from "./markdown.ts";

const MOST_DIFFS = 25;
const MOST_ITEMS = 200;
/** A GitHub job summary may be 1 MiB. This leaves some of that for headings and counts. */
const MOST_BYTES = 1_000_000;

const NOT_CHECKED = "This compares stored snapshots and runs no case, so `run-all` must pass too.";

type Show<T> = (item: T) => string[] | Promise<string[]>;

/** Writes the sections of one report within MOST_BYTES. Earlier sections get the room first. */
class Lists {
  private bytesLeft = MOST_BYTES;

  async cut<T>(items: T[], most: number, show: Show<T>): Promise<string[]> {
    const lines: string[] = [];
    let shown = 0;
    for (; shown < Math.min(most, items.length); shown++) {
      const item = await show(items[shown]);
      const bytes = Buffer.byteLength(joinLines(item));
      if (bytes > this.bytesLeft) break;
      this.bytesLeft -= bytes;
      lines.push(...item);
    }
    return shown < items.length
      ? [...lines, "", `… and ${grouped(items.length - shown)} more.`]
      : lines;
  }

  async section<T>(title: string, items: T[], most: number, show: Show<T>): Promise<string[]> {
    if (items.length === 0) return [];
    return [
      "",
      `### ${title} (${grouped(items.length)})`,
      "",
      ...(await this.cut(items, most, show)),
    ];
  }
}

const CASE_PARTS = ["input", ...ANSWER_PARTS];

function rowsIn({ parts }: Entry, names: string[]): string[] {
  return names.flatMap((name) =>
    parts.has(name) ? [`== ${name}`, ...(parts.get(name) ?? [])] : [],
  );
}

/** Shows the first changes in full. The rest are only named. */
function firstInFull(changes: ChangedEntry[], show: Show<ChangedEntry>): Show<ChangedEntry> {
  return (change) =>
    changes.indexOf(change) < MOST_DIFFS ? show(change) : [`- ${code(change.id)}`];
}

async function changedInput(change: ChangedEntry): Promise<string[]> {
  return [
    ...caseHeading(change),
    ...(await partsDiff(change.before, change.after, CASE_PARTS)),
    "",
  ];
}

async function expectedDiff({
  id,
  before,
  after,
}: Versions<string | undefined>): Promise<string[]> {
  if (before === undefined || after === undefined)
    return [`${code(id)} was ${before === undefined ? "added" : "**removed**"}.`, ""];
  const linesOf = (text: string): string[] =>
    splitLines(text).map((line) => visible(line.replace(/\n$/, "")));
  const isSame = before === after;
  return [
    `${code(id)} was **edited**${isSame ? ", in its encoding or line ends only" : ""}.`,
    "",
    ...(isSame ? [] : [...diffBlock(await diffLines(linesOf(before), linesOf(after))), ""]),
  ];
}

async function minorSection(lists: Lists, minor: ChangedEntry[]): Promise<string[]> {
  if (minor.length === 0) return [];
  const item = ({ id, before, after }: ChangedEntry): string[] => [
    `- ${code(id)}: ${prose(differingParts(before, after).join(", "))}`,
  ];
  const summary = `${counted(minor.length, "case")} changed only in trace, warnings or description`;
  return [
    "",
    "<details>",
    `<summary>${summary}</summary>`,
    "",
    ...(await lists.cut(minor, MOST_ITEMS, item)),
    "",
    "</details>",
  ];
}

/** Puts the shortest inputs first, as they are the easiest to judge, and diffs of hashes alone last. */
function readableFirst(changed: ChangedEntry[]): ChangedEntry[] {
  const isOnlyHash = ({ before, after }: ChangedEntry): boolean => {
    const [old, now] = [before, after].map((entry) =>
      rowsIn(entry, CASE_PARTS).filter((row) => !row.startsWith("~")),
    );
    return joinLines(old) === joinLines(now);
  };
  const inputSize = ({ after }: ChangedEntry): number => {
    const rows = rowsIn(after, ["input"]);
    return isCut(rows) ? Number.MAX_SAFE_INTEGER : joinLines(rows).length;
  };
  const groups = groupedBy(
    changed.toSorted((a, b) => inputSize(a) - inputSize(b)),
    isOnlyHash,
  );
  return [...(groups.get(false) ?? []), ...(groups.get(true) ?? [])];
}

function warningLines({ doubt, stale, moved, sources }: Caveats): string[] {
  const some = (names: string[]): string =>
    names.slice(0, 5).map(code).join(", ") + (names.length > 5 ? ", …" : "");
  const warnings = doubt ? [doubt] : [];
  if (stale.length > 0)
    warnings.push(
      `The snapshot is out of date for ${counted(stale.length, "case")} (${some(stale)}), so this report may be too. Run \`run-all\`.`,
    );
  if (sources.length > 0)
    warnings.push(
      `${some(sources)} changed. An answer that changed as a result is shown here only if its snapshot was updated.`,
    );
  if (moved.length > 0)
    warnings.push(
      `The base has ${some(moved)}, now gone. If this corpus has moved from there, its cases show as added, and a changed answer cannot be seen. Review the move by itself.`,
    );
  return warnings.flatMap((text) => ["", `> **Warning:** ${text}`]);
}

/** Markdown for a pull request, with what a reviewer must check first. */
export async function reviewReport(
  { answers, expected, inputs, renamed, added, removed, minor }: Changes,
  caveats: Caveats,
  locate: InputLocator,
): Promise<string[]> {
  // An expected.txt that comes or goes with its whole case is only mentioned beside that case.
  const withCase = new Set([...added, ...removed].map(([id]) => expectedPath(id)));
  const expectedAlone = expected.filter(
    ({ id, before, after }) => !withCase.has(id) || (before !== undefined && after !== undefined),
  );
  const changed = new Set(expected.map(({ id }) => id));
  const caseItem = ([id, { why }]: [string, Entry]): string[] => [
    `- ${code(id)}${changed.has(expectedPath(id)) ? ` (with ${EXPECTED})` : ""}: ${prose(why)}`,
  ];
  // The shortest come first, and are shown with their input and answer.
  const lengthOf = ([, entry]: [string, Entry]): number =>
    joinLines(rowsIn(entry, CASE_PARTS)).length;
  const newCases = added.toSorted((a, b) => lengthOf(a) - lengthOf(b));
  const newCase = (each: [string, Entry]): string[] => {
    if (newCases.indexOf(each) >= MOST_DIFFS) return caseItem(each);
    const blocks = CASE_PARTS.map((part) => rowsIn(each[1], [part]));
    return [...caseItem(each), "", ...textBlock(blocks), ""];
  };
  const [newAnswers, newInputs] = [answers, inputs].map(readableFirst);
  const lists = new Lists();
  const body = [
    ...(await lists.section(
      "Answers that changed while the input did not",
      newAnswers,
      MOST_ITEMS,
      firstInFull(newAnswers, (change) => changedAnswer(change, locate)),
    )),
    ...(await lists.section("Changes to expected.txt", expectedAlone, MOST_DIFFS, expectedDiff)),
    ...(await lists.section(
      "Changed inputs",
      newInputs,
      MOST_ITEMS,
      firstInFull(newInputs, changedInput),
    )),
    ...(await lists.section("Added cases", newCases, MOST_ITEMS, newCase)),
    ...(await lists.section("Removed cases", removed, MOST_ITEMS, caseItem)),
    ...(await lists.section("Renamed cases", renamed, MOST_ITEMS, ([old, id]) => [
      `- ${code(old)} is now ${code(id)}`,
    ])),
    ...(await minorSection(lists, minor)),
  ];
  const noChange =
    body.length === 0
      ? "No snapshot and no expected.txt has changed."
      : "No stored answer changed while its input stayed the same.";
  const lines = [
    `## Snapshot review against ${code(caveats.commit.slice(0, 7))}`,
    "",
    NOT_CHECKED,
    ...(caveats.movedFrom === undefined
      ? []
      : [
          "",
          `The corpus has moved. It is compared with the one in ${code(caveats.movedFrom || "./")}.`,
        ]),
    ...warningLines(caveats),
    ...(answers.length === 0 && caveats.moved.length === 0 ? ["", noChange] : []),
    ...body,
  ];
  return lines.filter((line, index) => line !== "" || lines[index + 1]);
}
