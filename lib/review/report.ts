import { EXPECTED } from "../cases/case.ts";
import type { Entry } from "../cases/snapshot_entry.ts";
import { groupedBy } from "../machine/collections.ts";
import { joinLines, splitLines } from "../text/lines.ts";
import { visible } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import {
  ANSWER_PARTS,
  type Changes,
  differingParts,
  expectedPath,
  type Versions,
} from "./changes.ts";
import type { Base } from "./git.ts";
import { code, diffBlock, prose, textBlock } from "./markdown.ts";

const MOST_DIFFS = 25;
const MOST_ITEMS = 200;
/** A GitHub job summary takes 1 MiB. The rest is for headings and counts. */
const MOST_BYTES = 1_000_000;

const NOT_CHECKED =
  "This compares stored snapshots, and runs no case. One that now contradicts its `expected.txt` keeps its old snapshot and is not shown here, so `run-all` must pass too.";

type Show<T> = (item: T) => string[] | Promise<string[]>;

/** Writes the lists of one report, the first of them taking what room they need. */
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

function entryDiff(parts: string[]): Show<Versions<Entry>> {
  return async ({ id, before, after }) => [
    `${code(id)}: ${prose(after.why)}`,
    "",
    ...(await diffBlock(rowsIn(before, parts), rowsIn(after, parts))),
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
    ...(isSame ? [] : [...(await diffBlock(linesOf(before), linesOf(after))), ""]),
  ];
}

async function minorSection(lists: Lists, minor: Versions<Entry>[]): Promise<string[]> {
  if (minor.length === 0) return [];
  const item = ({ id, before, after }: Versions<Entry>): string[] => [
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

/** A diff of hashes alone tells a reviewer nothing, so it must not crowd out one that can be read. */
function readableFirst(changed: Versions<Entry>[]): Versions<Entry>[] {
  const isOnlyHash = ({ before, after }: Versions<Entry>): boolean => {
    const [old, now] = [before, after].map((entry) =>
      rowsIn(entry, CASE_PARTS).filter((row) => !row.startsWith("~")),
    );
    return joinLines(old) === joinLines(now);
  };
  const groups = groupedBy(changed, isOnlyHash);
  return [...(groups.get(false) ?? []), ...(groups.get(true) ?? [])];
}

/** The base, and the reasons why the report may be incomplete. */
interface Caveats extends Base {
  /** The cases whose entries are out of date. */
  stale: string[];
  /** The snapshot files that the base had elsewhere. */
  moved: string[];
  /** The changed files that the answers may depend on. */
  sources: string[];
}

function warningLines({ doubt, stale, moved, sources }: Caveats): string[] {
  const some = (names: string[]): string =>
    names.slice(0, 5).map(code).join(", ") + (names.length > 5 ? ", …" : "");
  const warnings = doubt ? [doubt] : [];
  if (stale.length > 0)
    warnings.push(
      `The snapshots are behind ${counted(stale.length, "case")} (${some(stale)}), so this report is too. Run \`run-all\`.`,
    );
  if (sources.length > 0)
    warnings.push(
      `${some(sources)} changed, which may break cases and leave their snapshots as they were.`,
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
  const lists = new Lists();
  const body = [
    ...(await lists.section(
      "Answers that changed while the input did not",
      readableFirst(answers),
      MOST_DIFFS,
      entryDiff(ANSWER_PARTS),
    )),
    ...(await lists.section("Changes to expected.txt", expectedAlone, MOST_DIFFS, expectedDiff)),
    ...(await lists.section(
      "Changed inputs",
      readableFirst(inputs),
      MOST_DIFFS,
      entryDiff(CASE_PARTS),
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
    ...warningLines(caveats),
    ...(answers.length === 0 && caveats.moved.length === 0 ? ["", noChange] : []),
    ...body,
  ];
  return lines.filter((line, index) => line !== "" || lines[index + 1]);
}
