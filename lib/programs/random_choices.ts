// Code that goes into a user's generator, so that it takes its random choices from us.
// On standard input it gets a line with the file in which to record them, or "-". Then come, in hex:
// a seed, the most choices that it may take, and the choices to give first. The rest are random.
// The generator's own seeds decide nothing, but one that comes again brings the same choices again.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Build, runCompiler } from "./compiler.ts";
import { HEADER } from "./precompiled_header.ts";

/** The arguments that make a generator take its random choices from us. */
export async function supplyingChoices(build: Build, isPrecompiled: boolean): Promise<string[]> {
  const [source, object, header] = ["choices.c", "choices.o", "random"].map((name) =>
    join(build.folder, name),
  );
  writeFileSync(source, C_SOURCE);
  writeFileSync(header, CPP_HEADER);
  await runCompiler(build, ["-x", "c", "-O2", "-c", source, "-o", object]);
  // The precompiled header has the library's own <random> in it already.
  const forced = isPrecompiled ? ["-include", HEADER, "-include", header] : [];
  return [object, "-I", build.folder, ...forced];
}

/** The standard input that asks a generator for these choices. */
export function requestFor(record: string | undefined, numbers: bigint[]): string {
  return `${record ?? "-"}\n${numbers.map((number) => number.toString(16)).join(" ")}\n`;
}

/** It stands in for the methods on which all of `random` is built. */
export const PYTHON_PRELUDE = `
def supply():
    import os, random, sys
    record, numbers = sys.stdin.read().split("\\n", 1)
    seed, most, *given = [int(word, 16) for word in numbers.split()]
    bits, taken, starts, at = random.Random(seed).getrandbits, [], {}, 0
    file = record != "-" and open(record, "wb", 0)
    def choose(n):
        nonlocal at
        if at == len(taken):
            if at >= most: os._exit(3)
            fresh = bits(n.bit_length() + 32)
            taken.append((given[at] if at < len(given) else fresh) % n)
            if file: file.write(b"%x " % taken[at])
        at += 1
        return taken[at - 1] % n
    def setstate(self, state):
        nonlocal at
        at, self.gauss_next = state, None
    for kind in random.Random, random.SystemRandom:
        kind._randbelow = lambda _, n: choose(n)
        kind.getrandbits = lambda _, k: choose(1 << k)
        kind.random = lambda _: choose(1 << 53) / (1 << 53)
        kind.getstate, kind.setstate = lambda _: at, setstate
        kind.seed = lambda self, a=None, version=2: setstate(
            self, len(taken) if a is None else starts.setdefault(repr(a), len(taken)))
    for name in "random", "getrandbits", "seed", "getstate", "setstate":
        setattr(random, name, getattr(random.Random(), name))
    del globals()["supply"]
supply()
`;

/** It is linked in, and so takes the place of the library's rand and random. */
export const C_SOURCE = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef unsigned long long Choice;
static Choice state, most, taken, at, count, *choices, seeds[4093], starts[4093];
static FILE *record;

static void add(Choice next) {
  if (!(count & (count + 1))) choices = realloc(choices, 2 * (count + 1) * sizeof next);
  choices[count++] = next;
}

/* Before the generator's own constructors, which may draw too. */
__attribute__((constructor(101))) static void start(void) {
  char path[4096];
  Choice next;
  if (!fgets(path, sizeof path, stdin) || scanf("%llx %llx", &state, &most) != 2) exit(3);
  path[strcspn(path, "\\n")] = 0;
  if (strcmp(path, "-")) record = fopen(path, "w");
  while (scanf("%llx", &next) == 1) add(next);
}

Choice stackgrid_choose(Choice last) {
  if (at == taken) {
    Choice value = state += 0x9e3779b97f4a7c15ULL; /* SplitMix64 */
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebULL;
    if (taken++ >= most) _Exit(3);
    if (at == count) add(value ^ (value >> 31));
    if (last + 1) choices[at] %= last + 1;
    if (record) fprintf(record, "%llx ", choices[at]);
  }
  return last + 1 ? choices[at++] % (last + 1) : choices[at++];
}

/* Engines of two kinds give other numbers for one seed. */
void stackgrid_seed(Choice seed, Choice kind) {
  int slot = (seed += kind << 32) % 4093;
  if (!starts[slot] || seeds[slot] != seed) seeds[slot] = seed, starts[slot] = taken + 1;
  at = starts[slot] - 1;
}

__attribute__((weak)) int rand(void) { return stackgrid_choose(RAND_MAX); }
__attribute__((weak)) long random(void) { return stackgrid_choose(0x7fffffff); }
__attribute__((weak)) void srand(unsigned seed) { stackgrid_seed(seed, 0); }
__attribute__((weak)) void srandom(unsigned seed) { stackgrid_seed(seed, 0); }
`;

/**
 * It takes the place of <random>, so it comes only where the source asks for that. It specialises the
 * library's own templates, so no name changes, and `shuffle` follows too.
 */
export const CPP_HEADER = `#pragma once
#include_next <random>
extern "C" void stackgrid_seed(unsigned long long seed, unsigned long long kind);
extern "C" unsigned long long stackgrid_choose(unsigned long long last);
#define STACKGRID_RANGE(E, T) template <> template <> \\
  inline T std::uniform_int_distribution<T>::operator()(E &, const param_type &range) \\
  { return 0ULL + range.a() + stackgrid_choose(0ULL + range.b() - range.a()); }
#define STACKGRID_RANGES(E, T) STACKGRID_RANGE(E, T) STACKGRID_RANGE(E, unsigned T)
#define STACKGRID_SOURCE(E) STACKGRID_RANGES(E, short) STACKGRID_RANGES(E, int) \\
  STACKGRID_RANGES(E, long) STACKGRID_RANGES(E, long long)
#define STACKGRID_ENGINE(E) STACKGRID_SOURCE(E) \\
  template <> inline void E::seed(result_type seed) { stackgrid_seed(seed, __LINE__); } \\
  template <> inline auto E::operator()() -> result_type { return min() + stackgrid_choose(max() - min()); }
STACKGRID_ENGINE(std::mt19937)
STACKGRID_ENGINE(std::mt19937_64)
STACKGRID_ENGINE(std::minstd_rand)
STACKGRID_ENGINE(std::minstd_rand0)
STACKGRID_SOURCE(std::random_device)
`;
