// Code that goes into a user's generator, so that it takes its random choices from us.
// On standard input it gets a line with the file in which to record them, or "-". Then come, in hex:
// a seed, the most choices that it may take, and the choices to give first. The rest are random.

/** The standard input that asks a generator for these choices. */
export function requestFor(record: string | undefined, numbers: bigint[]): string {
  return `${record ?? "-"}\n${numbers.map((number) => number.toString(16)).join(" ")}\n`;
}

/** It stands in for the three methods on which all of `random` is built. */
export const PYTHON_PRELUDE = `
def supply():
    import atexit, os, random, sys
    record, numbers = sys.stdin.read().split("\\n", 1)
    seed, most, *given = [int(word, 16) for word in numbers.split()]
    bits, taken = random.Random(seed).getrandbits, []
    def choose(n):
        at = len(taken)
        if at >= most: os._exit(3)
        taken.append((given[at] if at < len(given) else bits(n.bit_length() + 32)) % n)
        return taken[at]
    def write():
        with open(record, "w") as file: file.write(" ".join("%x" % each for each in taken))
    if record != "-": atexit.register(write)
    for kind in random.Random, random.SystemRandom:
        kind._randbelow = lambda _, n: choose(n)
        kind.getrandbits = lambda _, k: choose(1 << k)
        kind.random = lambda _: choose(1 << 53) / (1 << 53)
    random.random, random.getrandbits = random.Random().random, random.Random().getrandbits
    del globals()["supply"]
supply()
`;

/** It is linked in, and so takes the place of the library's rand and random. */
export const C_SOURCE = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef unsigned long long Choice;
static Choice state, most, taken, count, *given;
static FILE *record;

/* Before the generator's own constructors, which may draw too. */
__attribute__((constructor(101))) static void start(void) {
  char path[4096];
  Choice next;
  if (!fgets(path, sizeof path, stdin) || scanf("%llx %llx", &state, &most) != 2) exit(3);
  path[strcspn(path, "\\n")] = 0;
  if (strcmp(path, "-")) record = fopen(path, "w");
  for (; scanf("%llx", &next) == 1; given[count++] = next)
    if (!(count & (count + 1))) given = realloc(given, 2 * (count + 1) * sizeof next);
}

Choice stackgrid_choose(Choice last) {
  Choice value = state += 0x9e3779b97f4a7c15ULL; /* SplitMix64 */
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9ULL;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebULL;
  value = taken < count ? given[taken] : value ^ (value >> 31);
  if (taken++ >= most) _Exit(3);
  if (last + 1) value %= last + 1;
  if (record) fprintf(record, "%llx ", value);
  return value;
}

__attribute__((weak)) int rand(void) { return stackgrid_choose(RAND_MAX); }
__attribute__((weak)) long random(void) { return stackgrid_choose(0x7fffffff); }
`;

/** It specialises the library's own templates, so no name changes, and `shuffle` follows too. */
export const CPP_HEADER = `#include <random>
extern "C" unsigned long long stackgrid_choose(unsigned long long last);
#define STACKGRID_RANGE(E, T) template <> template <> \\
  inline T std::uniform_int_distribution<T>::operator()(E &, const param_type &range) \\
  { return 0ULL + range.a() + stackgrid_choose(0ULL + range.b() - range.a()); }
#define STACKGRID_RANGES(E, T) STACKGRID_RANGE(E, T) STACKGRID_RANGE(E, unsigned T)
#define STACKGRID_SOURCE(E) STACKGRID_RANGES(E, short) STACKGRID_RANGES(E, int) \\
  STACKGRID_RANGES(E, long) STACKGRID_RANGES(E, long long)
#define STACKGRID_ENGINE(E) STACKGRID_SOURCE(E) \\
  template <> inline auto E::operator()() -> result_type { return min() + stackgrid_choose(max() - min()); }
STACKGRID_ENGINE(std::mt19937)
STACKGRID_ENGINE(std::mt19937_64)
STACKGRID_ENGINE(std::minstd_rand)
STACKGRID_ENGINE(std::minstd_rand0)
STACKGRID_SOURCE(std::random_device)
`;
