import { EXPECTED } from "../../cases/case.ts";
import { ANSWER_PARTS, type Changes, differingParts, type Versions } from "../../cases/changes.ts";
import type { Entry } from "../../cases/entry.ts";
import { CASES } from "../../cases/workspace.ts";
import { code, diffBlock, prose } from "../../render/markdown.ts";
import { splitLines } from "../../text/lines.ts";
import { visible } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";

// With the cuts in each diff, these keep even a sweeping change within the 1 MiB of a GitHub job summary.
const MOST_DIFFS = 25;
const MOST_ITEMS = 200;

type Show<T> = (item: T) => string[] | Promise<string[]>;

async function cut<T>(items: T[], most: number, show: Show<T>): Promise<string[]> {
  const lines: string[] = [];
  for (const item of items.slice(0, most)) lines.push(...(await show(item)));
  return items.length > most
    ? [...lines, "", `… and ${grouped(items.length - most)} more.`]
    : lines;
}

async function section<T>(
  title: string,
  items: T[],
  most: number,
  show: Show<T>,
): Promise<string[]> {
  if (items.length === 0) return [];
  return ["", `### ${title} (${grouped(items.length)})`, "", ...(await cut(items, most, show))];
}

function entryDiff(parts: string[]): Show<Versions<Entry>> {
  const rows = (entry: Entry): string[] =>
    parts.flatMap((name) =>
      entry.parts.has(name) ? [`== ${name}`, ...(entry.parts.get(name) ?? [])] : [],
    );
  return async ({ id, before, after }) => [
    `${code(id)}: ${prose(after.why)}`,
    "",
    ...(await diffBlock(rows(before), rows(after))),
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
  const [old, fresh] = [before, after].map((text) =>
    splitLines(text).map((line) => visible(line.replace(/\n$/, ""))),
  );
  const isSame = before === after;
  return [
    `${code(id)} was **edited**${isSame ? ", in its encoding or line ends only" : ""}.`,
    "",
    ...(isSame ? [] : [...(await diffBlock(old, fresh)), ""]),
  ];
}

async function folded(minor: Versions<Entry>[]): Promise<string[]> {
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
    ...(await cut(minor, MOST_ITEMS, item)),
    "",
    "</details>",
  ];
}

/** Markdown for a pull request, with what a reviewer must check first. */
export async function reviewReport(
  { answers, expected, inputs, added, removed, minor }: Changes,
  commit: string,
): Promise<string[]> {
  // An expected.txt that comes or goes with its whole case is only mentioned beside that case.
  const fileOf = (id: string): string => `${CASES}/${id}/${EXPECTED}`;
  const withCase = new Set([...added, ...removed].map(([id]) => fileOf(id)));
  const calledOut = expected.filter(
    ({ id, before, after }) => !withCase.has(id) || (before !== undefined && after !== undefined),
  );
  const listed = ([id, { why }]: [string, Entry]): string[] => {
    const note = expected.some((file) => file.id === fileOf(id)) ? ` (with ${EXPECTED})` : "";
    return [`- ${code(id)}${note}: ${prose(why)}`];
  };
  const sections = await Promise.all([
    section(
      "Answers that changed while the input did not",
      answers,
      MOST_DIFFS,
      entryDiff(ANSWER_PARTS),
    ),
    section("Changes to expected.txt", calledOut, MOST_DIFFS, expectedDiff),
    section("Changed inputs", inputs, MOST_DIFFS, entryDiff(["input", ...ANSWER_PARTS])),
    section("Added cases", added, MOST_ITEMS, listed),
    section("Removed cases", removed, MOST_ITEMS, listed),
    folded(minor),
  ]);
  const body = sections.flat();
  const calm =
    body.length === 0
      ? "No snapshot and no expected.txt has changed."
      : "No answer changed while its input stayed the same.";
  const lines = [
    `## Snapshot review against ${code(commit.slice(0, 7))}`,
    ...(answers.length === 0 ? ["", calm] : []),
    ...body,
  ];
  return lines.filter((line, index) => line !== "" || lines[index + 1]);
}
