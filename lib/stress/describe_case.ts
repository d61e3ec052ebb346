// The description of a drawn case. Every part of it must be true of the case's whole input.
import type { Problem } from "../machine/problem.ts";
import { groupedBy } from "../machine/collections.ts";
import { splitLines } from "../text/lines.ts";
import { quoted } from "../text/visible.ts";

/**
 * A kind of line is rare if under `each` of the answers have it, and under `together` have any such
 * kind.
 */
const RARE = { each: 0.05, together: 0.15 };

/**
 * Describes each bound that some dataset reaches, and each structure that one has. The key is the
 * problem's name for it, and the value reads "reaches n = 1", or "a: ascending (dataset 3)" in an
 * input of several datasets.
 */
export function traitsOf(problem: Problem, datasets: readonly unknown[]): Map<string, string> {
  const found = datasets.flatMap((dataset, index) => [
    ...[...(problem.bounds?.(dataset) ?? [])]
      .filter(([, isReached]) => isReached)
      .map(([trait]) => ({ trait, words: `reaches ${trait}`, index })),
    ...(problem.structures?.(dataset) ?? []).map((trait) => ({ trait, words: trait, index })),
  ]);
  const traits = new Map<string, string>();
  for (const [trait, holders] of groupedBy(found, (each) => each.trait)) {
    const [{ words, index }] = holders;
    const where = holders.length === datasets.length ? "every dataset" : `dataset ${index + 1}`;
    traits.set(trait, datasets.length === 1 ? words : `${words} (${where})`);
  }
  return traits;
}

/** A line with its numbers blanked out. An answer of 0 or -1 often means "none", so it is kept. */
function kindOfLine(line: string): string {
  const none = /(?:^|[^\d\s] )(0|-1)$/.exec(line)?.[1] ?? "";
  return line.replace(/-?\d[\d. -]*/g, "9") + none;
}

/** One line of each kind from the start of an answer, by its kind. */
export function linesByKind(answer: string): Map<string, string> {
  const lines = splitLines(answer)
    .slice(0, 1000)
    .map((line) => line.trim());
  return new Map(lines.reverse().map((line) => [kindOfLine(line), line]));
}

/** The kinds of line that few of these answers have. Where answers are free text, none stands out. */
export function rareKinds(answers: readonly ReadonlyMap<string, string>[]): Set<string> {
  const kinds = groupedBy(
    answers.flatMap((lines) => [...lines.keys()]),
    (kind) => kind,
  );
  const rare = new Set(
    [...kinds.keys()].filter((kind) => (kinds.get(kind)?.length ?? 0) < RARE.each * answers.length),
  );
  const holders = answers.filter((lines) => [...lines.keys()].some((kind) => rare.has(kind)));
  return holders.length < RARE.together * answers.length ? rare : new Set();
}

export function describeRareLine(line: string): string {
  return `a rare kind of answer: ${quoted(line)}`;
}
