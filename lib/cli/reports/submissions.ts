// The table of a folder of submissions, a row at a time, since each may take a while.
import type { SubmissionRow } from "../../judge/submissions.ts";
import type { Timing } from "../../testdata/problem_package.ts";
import type { Expectation, SubmissionFile } from "../../testdata/submissions.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { bold, green, red } from "../terminal.ts";
import { wrapped } from "./layout.ts";

const EXPECTED: Record<Expectation, string> = {
  accepted: "AC",
  wrong_answer: "WA",
  time_limit_exceeded: "TLE",
  run_time_error: "RTE",
  rejected: "not AC",
  brute_force: "TLE, RTE",
};

function line(
  submissions: readonly SubmissionFile[],
  [mark, name, expected, got, ...rest]: string[],
): string {
  const width = Math.max(
    "submission".length,
    ...submissions.map((each) => escaped(each.name).length),
  );
  return [mark, name.padEnd(width), expected.padEnd(8), got.padEnd(7), ...rest]
    .join("  ")
    .trimEnd();
}

export function tableHeading(submissions: readonly SubmissionFile[], withTimes: boolean): string {
  return bold(
    line(submissions, [
      "    ",
      "submission",
      "expected",
      "got",
      ...(withTimes ? ["slowest / limit"] : []),
      "rejected by",
    ]),
  );
}

export function tableRow(submissions: readonly SubmissionFile[], row: SubmissionRow): string {
  const { name, expected, verdict, ok, test, seconds, limit = 0, remark } = row;
  const time =
    seconds === undefined
      ? []
      : [`${seconds.toFixed(2)} / ${limit} s`.padEnd("slowest / limit".length)];
  const rest = [
    test && escaped(test),
    remark && `(${remark.split("\n", 2).join(" ").replace(/ +/g, " ")})`,
  ]
    .filter(Boolean)
    .join(" ");
  return line(submissions, [
    ok ? green("ok  ") : red("FAIL"),
    escaped(name),
    expected ? EXPECTED[expected] : "-",
    verdict,
    ...time,
    rest,
  ]);
}

function listed(title: string, rows: readonly SubmissionRow[]): string[] {
  return rows.length > 0
    ? wrapped(`${title}: ${rows.map(({ name }) => escaped(name)).join(", ")}.`, "  ")
    : [];
}

export function judgedSummary(
  rows: readonly SubmissionRow[],
  tests: number,
  timing?: Timing,
): string[] {
  const ran = rows.filter(({ verdict }) => verdict !== "not run");
  const counts = Object.entries({
    "as expected": ran.filter(({ ok, expected }) => ok && expected).length,
    "not as expected": ran.filter(({ ok }) => !ok).length,
    "not run": rows.length - ran.length,
    "with no expected verdict": ran.filter(({ expected }) => !expected).length,
  }).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  const isDerived = timing && ran.some(({ expected }) => expected === "accepted");
  return [
    "",
    ...(isDerived
      ? wrapped(
          `No time limit is stated: ${ran[0].limit ?? 0} s is ${timing.multiplier} × the slowest ${timing.isLegacy ? "accepted run" : "run of a submission that may not time out"}, rounded up.`,
        )
      : []),
    `${counted(rows.length, "submission")} on ${counted(tests, "test")}: ${counts.join(", ")}.`,
  ];
}

export function huntedSummary(rows: readonly SubmissionRow[], seed: number): string[] {
  const failed = rows.filter(({ ok, verdict }) => !ok && verdict !== "not run");
  const notRun = rows.filter(({ verdict }) => verdict === "not run");
  const rejected = failed.filter(({ expected }) => expected !== "accepted");
  const uncaught = rejected.filter(({ verdict }) => verdict === "AC");
  return [
    "",
    `Seed ${seed}.`,
    ...listed("Not run", notRun),
    ...listed(
      "Accepted, but failing",
      failed.filter(({ expected }) => expected === "accepted"),
    ),
    ...listed(
      "Caught, but with another verdict",
      rejected.filter(({ verdict }) => verdict !== "AC"),
    ),
    ...(uncaught.length > 0
      ? listed("Still not caught", uncaught)
      : [`Still not caught: none${notRun.length > 0 ? " of those that ran" : ""}.`]),
  ];
}

export function submissionsJson(rows: readonly SubmissionRow[]): object {
  return {
    submissions: rows.map(({ name, expected, isImplied, verdict, ok, test }) => ({
      name,
      expected: isImplied ? null : expected,
      verdict,
      ok,
      test,
    })),
  };
}
