import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { execute, putOnPath } from "../testing/builds.ts";
import { Clock, startUpSeconds } from "./clock.ts";
import { parseCommandLine } from "./command_line.ts";
import { CAN_MEASURE } from "./resource_usage.ts";

const onLinux = CAN_MEASURE ? test : test.skip;

/** The judged time after ten seconds on the wall, in each of which these things happen. */
function judged({ processor = 0, unread = 0, isWorking = false, startUp = 0 }) {
  const at = (second) => ({
    wall: 500 + second,
    processor: processor * second,
    unread: 70 + unread * second,
    isWorking,
  });
  const clock = new Clock(at(0), startUp);
  for (let second = 1; second <= 10; second++) clock.advance(at(second));
  expect(clock.wallSeconds).toBe(10);
  return clock.seconds;
}

test.each([
  ["computing counts", { processor: 1, isWorking: true }, 10],
  ["sleeping counts", {}, 10],
  ["computing between sleeps counts once", { processor: 0.5 }, 10],
  ["waiting for a processor does not", { processor: 0.125, isWorking: true }, 1.25],
  ["waiting for us to read does not", { unread: 0.75 }, 2.5],
  ["computing while we are busy does", { processor: 1, unread: 1, isWorking: true }, 10],
  ["threads side by side count once", { processor: 4, isWorking: true }, 10],
  ["a runtime's start-up does not", { processor: 1, isWorking: true, startUp: 3 }, 7],
  ["no time is below zero", { startUp: 11 }, 0],
])("%s", (_, happening, seconds) => {
  expect(judged(happening)).toBe(seconds);
});

/** Shell code that uses this much processor time, however long that takes. */
const burn = (seconds) =>
  `until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ u s _ </proc/$$/stat && [ $((u + s)) -ge ${seconds * 100} ]; do :; done`;

onLinux.each(["java", "java.EXE", "py", "python3.12", "pypy3", "node.exe"])(
  "%s has its start-up left out",
  (name) => {
    const file = join(putOnPath({ [name]: burn(0.05) }), name);
    expect(startUpSeconds(parseCommandLine(file))).toBeGreaterThan(0.03);
  },
);

onLinux("a run is not charged for its runtime's start-up, and any other program is", async () => {
  const folder = putOnPath({ pypy: burn(0.8), other: burn(0.8) });
  const run = (name) => execute(parseCommandLine(join(folder, name)), { seconds: 0.4 });
  const [runtime, other] = [await run("pypy"), await run("other")];
  expect([runtime.stopped, other.stopped]).toEqual([undefined, "time"]);
  expect(runtime.seconds).toBeLessThanOrEqual(0.4);
  expect(runtime.wallSeconds).toBeGreaterThan(0.7);
  expect(other.seconds).toBeGreaterThanOrEqual(0.4);
});

onLinux("a program that shares a processor with others is not timed out", async () => {
  // Six of them on one processor need 1.2 s in all, and each has half of that.
  const file = join(putOnPath({ work: burn(0.2) }), "work");
  const first = `$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')`;
  const command = parseCommandLine(`taskset -c ${first} ${file}`);
  const runs = await Promise.all(
    Array.from({ length: 6 }, () => execute(command, { seconds: 0.6 })),
  );
  expect(runs.map(({ stopped, crash }) => stopped ?? crash)).toEqual(Array(6).fill(undefined));
  expect(Math.max(...runs.map(({ wallSeconds }) => wallSeconds))).toBeGreaterThan(0.6);
});

test.each(["sleep 20", "while :; do env true; done"])("%s runs out of time", async (text) => {
  expect((await execute(parseCommandLine(text), { seconds: 0.2 })).stopped).toBe("time");
});
