// The hooks for a generator in C or C++. random_choices.ts says what they are for, and what they read.
import { IS_WINDOWS } from "../system/platform.ts";

const WRAPPED = IS_WINDOWS ? ["rand", "srand"] : ["rand", "srand", "random", "srandom", "time"];

/** Apple's linker has no --wrap, but there a function of the same name takes the library's place. */
export const LINKER_FLAGS =
  process.platform === "darwin" ? [] : WRAPPED.map((name) => `-Wl,--wrap=${name}`);

/** It has no constructor, and reads its settings on first use: a global engine may draw before main. */
export const C_SOURCE = `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef __APPLE__
#include <dlfcn.h>
#define HOOK(name) name
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#else
#define HOOK(name) __wrap_##name
#define REAL(name) ({ extern __typeof__(name) __real_##name; __real_##name; })
#endif

typedef unsigned long long Number;
enum { MOST_SEEDS = 256, SLOTS = 1 << 17 };
static int has_started;
static Number replaces, our_seed, fixed_seeds[MOST_SEEDS], fixed_count, seeds[MOST_SEEDS], seed_count;
static Number most, given[SLOTS / 2], given_count, taken_count;
static struct { Number key, choice; } taken[SLOTS];
static FILE *record;

/* The last step of SplitMix64. It never gives 0, which as a key means that an engine is left alone. */
static Number mix(Number a, Number b) {
  a += 0x9e3779b97f4a7c15ULL * (b + 1) + 1;
  a = (a ^ (a >> 30)) * 0xbf58476d1ce4e5b9ULL;
  a = (a ^ (a >> 27)) * 0x94d049bb133111ebULL;
  return (a ^ (a >> 31)) | 1;
}

static void start(void) {
  char *words = getenv("STACKGRID_SEEDS"), *path = getenv("STACKGRID_CHOICES"), name[4200];
  if (has_started++ || !words) return;
  replaces = strtoull(words, &words, 10);
  our_seed = strtoull(words, &words, 10);
  while (*words && fixed_count < MOST_SEEDS) fixed_seeds[fixed_count++] = strtoull(words, &words, 10);
  FILE *file = path ? fopen(path, "r") : NULL;
  if (!file || fscanf(file, "%llx", &most) != 1) return;
  while (given_count < SLOTS / 2 && fscanf(file, "%llx", &given[given_count]) == 1) given_count++;
  fclose(file);
  snprintf(name, sizeof name, "%s.taken", path);
  record = fopen(name, "w");
}

/* Returns the seed to use, and sets the key of an engine of this kind. Equal seeds stay equal. */
Number stackgrid_seed(Number seed, Number kind, Number *key) {
  Number number = 0;
  if (!has_started) start();
  *key = 0;
  for (Number at = 0; at < fixed_count; at++) if (fixed_seeds[at] == seed) return seed;
  while (number < seed_count && seeds[number] != seed) number++;
  if (number == MOST_SEEDS) number += seed;
  else if (number == seed_count) seeds[seed_count++] = seed;
  if (record) *key = mix(kind, number);
  return replaces ? mix(our_seed, number) >> 33 : seed;
}

/* The choice from 0 to last, in place of the one that the real engine has drawn. */
Number stackgrid_choose(Number *key, Number last, Number drawn) {
  Number slot = (*key = mix(*key, last)) >> 47;
  while (taken[slot].key && taken[slot].key != *key) slot = (slot + 1) % SLOTS;
  if (taken[slot].key) return taken[slot].choice;
  if (taken_count >= most) {
    if (given_count) _Exit(3);
    *key = 0;
    return drawn;
  }
  if (taken_count < given_count) drawn = last + 1 ? given[taken_count] % (last + 1) : given[taken_count];
  taken_count++;
  fprintf(record, "%llx ", drawn);
  taken[slot].key = *key;
  return taken[slot].choice = drawn;
}

static Number rand_key, is_rand_seeded;
void HOOK(srand)(unsigned seed) {
  is_rand_seeded = 1;
  REAL(srand)(stackgrid_seed(seed, 0, &rand_key));
}
int HOOK(rand)(void) {
  if (!is_rand_seeded) HOOK(srand)(1);
  int drawn = REAL(rand)();
  return rand_key ? stackgrid_choose(&rand_key, RAND_MAX, drawn) : drawn;
}

#ifndef _WIN32
void HOOK(srandom)(unsigned seed) {
  is_rand_seeded = 1;
  REAL(srandom)(stackgrid_seed(seed, 0, &rand_key));
}
long HOOK(random)(void) {
  if (!is_rand_seeded) HOOK(srandom)(1);
  long drawn = REAL(random)();
  return rand_key ? stackgrid_choose(&rand_key, 0x7fffffff, drawn) : drawn;
}

/* An engine of the generator's own that is seeded from the time would give one input a second. */
time_t HOOK(time)(time_t *result) {
  static time_t first;
  time_t now = REAL(time)(NULL);
  if (!has_started) start();
  if (!first) first = now;
  if (replaces) now += 1000000000 + our_seed % 1000000000 - first;
  return result ? *result = now : now;
}
#endif
`;

/**
 * This takes the place of <random>, so it comes only where the source asks for that. Each standard
 * engine's name then stands for a class that is derived from it, and that carries its key.
 * Its own names end in an underscore, since a contestant may have a macro such as `E`.
 */
export const CPP_HEADER = `#pragma once
#include_next <random>
extern "C" unsigned long long stackgrid_seed(unsigned long long, unsigned long long, unsigned long long *);
extern "C" unsigned long long stackgrid_choose(unsigned long long *, unsigned long long, unsigned long long);

namespace std {
template <class Real_, int kind_> struct stackgrid_engine : Real_ {
  typedef Real_ stackgrid_real;
  typedef typename Real_::result_type result_type;
  unsigned long long stackgrid_key;

  stackgrid_engine() { seed(); }
  explicit stackgrid_engine(result_type value_) { seed(value_); }
  explicit stackgrid_engine(seed_seq &sequence_) { seed(sequence_); }
  void seed(result_type value_ = Real_::default_seed) { Real_::seed(stackgrid_seed(value_, kind_, &stackgrid_key)); }
  void seed(seed_seq &sequence_) {
    unsigned first_;
    sequence_.generate(&first_, &first_ + 1);
    unsigned long long value_ = stackgrid_seed(first_, ~kind_, &stackgrid_key);
    if (value_ == first_) Real_::seed(sequence_); else Real_::seed(value_);
  }
  void discard(unsigned long long count_) { while (count_--) (*this)(); }
  result_type operator()() {
    result_type drawn_ = Real_::operator()(), least_ = (Real_::min)();
    return stackgrid_key ? least_ + stackgrid_choose(&stackgrid_key, (Real_::max)() - least_, drawn_ - least_) : drawn_;
  }
};

typedef stackgrid_engine<mt19937, 1> stackgrid_mt19937;
typedef stackgrid_engine<mt19937_64, 2> stackgrid_mt19937_64;
typedef stackgrid_engine<minstd_rand, 3> stackgrid_minstd_rand;
typedef stackgrid_engine<default_random_engine, 4> stackgrid_default_engine;
struct stackgrid_device : stackgrid_engine<independent_bits_engine<mt19937, 32, unsigned>, 5> {
  template <class... Token_> stackgrid_device(Token_...) : stackgrid_engine(random_device()()) {}
  double entropy() const { return 32; }
};

// A number from a range is one choice within that range, so that a lower choice is a lower number.
#define STACKGRID_RANGE(E_, T_) template <> template <> \\
  inline T_ uniform_int_distribution<T_>::operator()(E_ &engine_, const param_type &range_) { \\
    unsigned long long least_ = range_.a(), drawn_ = (*this)(static_cast<E_::stackgrid_real &>(engine_), range_); \\
    if (!engine_.stackgrid_key) return drawn_; \\
    return least_ + stackgrid_choose(&engine_.stackgrid_key, range_.b() - least_, drawn_ - least_); \\
  }
// A generator may take the logarithm of a fraction, or round it up, so shrinking never makes one exactly 0.
template <class E_> struct stackgrid_nonzero {
  typedef typename E_::result_type result_type;
  E_ &engine_;
  static constexpr result_type(min)() { return (E_::min)(); }
  static constexpr result_type(max)() { return (E_::max)(); }
  result_type operator()() { result_type drawn_ = engine_(); return drawn_ + (engine_.stackgrid_key && drawn_ == (min)()); }
};
#define STACKGRID_FRACTION(E_) template <> template <> \\
  inline double uniform_real_distribution<double>::operator()(E_ &engine_, const param_type &range_) { \\
    stackgrid_nonzero<E_> nonzero_ = {engine_}; \\
    return (*this)(nonzero_, range_); \\
  }
#define STACKGRID_RANGES(E_) STACKGRID_FRACTION(E_) STACKGRID_RANGE(E_, int) STACKGRID_RANGE(E_, unsigned) STACKGRID_RANGE(E_, long) \\
  STACKGRID_RANGE(E_, unsigned long) STACKGRID_RANGE(E_, long long) STACKGRID_RANGE(E_, unsigned long long)
STACKGRID_RANGES(stackgrid_mt19937)
STACKGRID_RANGES(stackgrid_mt19937_64)
STACKGRID_RANGES(stackgrid_default_engine)
STACKGRID_RANGES(stackgrid_device)
}

#define mt19937 stackgrid_mt19937
#define mt19937_64 stackgrid_mt19937_64
#define minstd_rand stackgrid_minstd_rand
#define default_random_engine stackgrid_default_engine
#define random_device stackgrid_device
`;
