import { hunt } from "../stress/stress.ts";
import { Contestant } from "../stress/submission.ts";
import { pretend } from "./programs.ts";

/** Hunts in a pretended program. `start` is the datasets of a given file. */
export function hunted(
  problem,
  behave,
  { start = undefined, program = pretend(behave), ...plan } = {},
) {
  const contestant = new Contestant(problem, program, {
    seconds: 2,
    compare: problem.compare ?? "exact",
  });
  const known = start ? [{ kind: "file", name: "in", datasets: () => start }] : [];
  return hunt(contestant, {
    seed: 1,
    seconds: 60,
    extreme: false,
    known,
    jobs: 1,
    onProgress() {},
    ...plan,
  });
}
