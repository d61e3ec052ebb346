// Hooks that are built into a user's generator, to change its seeds and to record and set its random
// choices. With neither of the two variables below in its environment, they change nothing.
//
// A choice is one number that an engine gives, counted from the low end of its range. It is known by
// a key, which is a hash of the engine's seed and of the ranges that it has drawn from since. So a
// copy of an engine, or one that is seeded again, repeats its choices as the real one would.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readIfFile } from "../system/files.ts";
import { temporaryPath } from "../system/temp_file.ts";
import { type Build, runCompiler } from "./compiler.ts";
import { HEADER } from "./precompiled_header.ts";
import { C_SOURCE, CPP_HEADER, LINKER_FLAGS } from "./random_choices_c.ts";

export { PYTHON_PRELUDE } from "./random_choices_python.ts";

/** The most choices that are recorded of one run. The C hooks have room for three times as many. */
export const MOST_RECORDED = 20_000;

export interface Seeding {
  /** The seed that the generator gets as its argument. */
  seed: bigint;
  /** True to replace each seed that the generator sets by one that is made from `seed`. */
  replacesSeeds: boolean;
  /** Engines with one of these seeds are left alone: the generator may use one for a fixed table. */
  fixedSeeds: readonly number[];
}

/** STACKGRID_SEEDS is 1 or 0 for whether to replace seeds, our seed, and then the fixed seeds. */
export function seedSettings({ seed, replacesSeeds, fixedSeeds }: Seeding): Record<string, string> {
  const fixed = fixedSeeds.filter((each) => each !== Number(seed));
  return { STACKGRID_SEEDS: [Number(replacesSeeds), seed, ...fixed].join(" ") };
}

/**
 * Runs a generator whose first choices are `given`, and returns all that it took. With none given,
 * this is a recording of its own run. With some, it is stopped if it takes very many more, since
 * choices that it has never met may send it into an endless loop.
 *
 * STACKGRID_CHOICES names a file that holds, in hex, the most choices to take and then the given
 * ones. The hooks write the taken ones to that name plus ".taken".
 */
export async function withChoices<T>(
  given: readonly bigint[],
  run: (settings: Record<string, string>) => Promise<T>,
): Promise<{ result: T; taken: bigint[] }> {
  const [path, most] = [
    temporaryPath(),
    given.length > 0 ? 2 * given.length + 1000 : MOST_RECORDED,
  ];
  const record = `${path}.taken`;
  try {
    writeFileSync(path, [most, ...given].map((each) => each.toString(16)).join(" "), {
      flag: "wx",
    });
    const result = await run({ STACKGRID_CHOICES: path });
    const taken = readIfFile(record)?.toString().match(/\w+/g) ?? [];
    return { result, taken: taken.slice(0, MOST_RECORDED).map((hex) => BigInt(`0x${hex}`)) };
  } finally {
    for (const file of [path, record]) rmSync(file, { force: true });
  }
}

/** The compiler's arguments that build the hooks into a generator in C or C++. */
export async function hookArguments(build: Build, isPrecompiled: boolean): Promise<string[]> {
  const [source, object, header] = ["choices.c", "choices.o", "random"].map((name) =>
    join(build.folder, name),
  );
  writeFileSync(source, C_SOURCE);
  writeFileSync(header, CPP_HEADER);
  await runCompiler(build, ["-x", "c", "-O1", "-c", source, "-o", object]);
  // The precompiled header has the library's own <random> in it already.
  const forced = isPrecompiled ? ["-include", HEADER, "-include", header] : [];
  return [object, ...LINKER_FLAGS, "-I", build.folder, ...forced];
}
