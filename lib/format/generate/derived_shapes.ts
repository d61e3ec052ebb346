/**
 * The shapes that every format has, from the smallest. Each draw picks one of the `sizes`, one of the
 * `ceilings` and one of the `worstCases`, which become the DrawOptions of those names.
 */
export const DERIVED_SHAPES = [
  {
    shape: {
      name: "tiny",
      about: "the smallest counts, and small numbers",
      share: 8,
      isTiny: true,
    },
    sizes: [1, 2, 3],
    ceilings: [2, 3, 5, 10],
    worstCases: [0],
  },
  {
    shape: { name: "small", about: "counts up to about 10", share: 16 },
    sizes: [3, 4, 5, 6, 7, 8, 9, 10],
    ceilings: [5, 10, 30, 100, Infinity, Infinity],
    worstCases: [0, 0, 0, 50],
  },
  {
    shape: { name: "mixed", about: "counts up to a few hundred", share: 8 },
    sizes: [15, 30, 120, 300],
    ceilings: [30, 1000, Infinity, Infinity],
    worstCases: [0, 0, 70],
  },
  {
    shape: { name: "large", about: "counts in the thousands", share: 2 },
    sizes: [1000, 3000, 20_000],
    ceilings: [Infinity],
    worstCases: [0, 80],
  },
  {
    shape: { name: "max", about: "every count at its bound", share: 4, isLarge: true },
    sizes: [Infinity],
    ceilings: [Infinity],
    worstCases: [0, 70, 100, 100, 100],
  },
];
