import { sum } from "../machine/collections.ts";

/** A small input counts as slow only for the time that it takes beyond this. */
const QUICK_MS = 50;

/**
 * The time that each shape's small inputs have taken. A brute force may need seconds for the inputs of
 * one shape and milliseconds for the others. That shape then gets fewer turns, so the others get theirs.
 */
export class ShapeTimes {
  private readonly spent = new Map<string, { all: number; slow: number }>();
  private readonly running = new Set<{ shape: string; started: number }>();

  /** True if a shape's slow inputs, those that are running included, have had more than an equal share. */
  isOverItsShare(shape: string): boolean {
    const now = performance.now();
    const running = [...this.running];
    const slow = sum(running, (each) =>
      each.shape === shape ? Math.max(0, now - each.started - QUICK_MS) : 0,
    );
    const all =
      sum([...this.spent.values()], (each) => each.all) +
      sum(running, (each) => now - each.started);
    return slow + (this.spent.get(shape)?.slow ?? 0) > all / this.spent.size;
  }

  async time<T>(shape: string, work: () => Promise<T>): Promise<T> {
    const spent = this.spent.get(shape) ?? { all: 0, slow: 0 };
    const run = { shape, started: performance.now() };
    this.spent.set(shape, spent);
    this.running.add(run);
    try {
      return await work();
    } finally {
      const took = performance.now() - run.started;
      this.running.delete(run);
      spent.all += took;
      spent.slow += Math.max(0, took - QUICK_MS);
    }
  }
}
