import type { Size } from "./input_source.ts";

/**
 * The share of the time that goes to large inputs. It is less if they are hardly larger than small
 * ones.
 */
const LARGE_SHARE = { usual: 0.6, ifAlike: 0.2 };
/** A round has small inputs and then large ones. It takes half of the time, and at most this long. */
const ROUND_SECONDS = 5;
const STALL_SECONDS = 0.5;

/**
 * Shares a search's time between small and large inputs. One large draw may overrun its turn by
 * seconds, so the time spent on each size is added up, and the small inputs always get their share.
 */
export class Schedule {
  private readonly seconds: number;
  private readonly sizes: readonly Size[];
  private readonly spent = { small: 0, large: 0 };

  constructor(seconds: number, sizes: readonly Size[]) {
    this.seconds = seconds;
    this.sizes = sizes;
  }

  charge(size: Size, seconds: number): void {
    // A brute force may stall on one of the longer small inputs, and that must not cost the rest their time.
    const isStall = seconds > STALL_SECONDS && this.sizes.includes("large");
    const fitsLarge = this.spent.large + seconds <= (LARGE_SHARE.usual * this.seconds) / 2;
    this.spent[isStall && fitsLarge ? "large" : size] += seconds;
  }

  /** True once the small inputs have had their least share of the whole search. */
  get isSmallDone(): boolean {
    const share = (1 - LARGE_SHARE.usual) * this.seconds;
    return !this.sizes.includes("small") || this.spent.small >= share;
  }

  get isDone(): boolean {
    return this.spent.small + this.spent.large >= this.seconds && this.isSmallDone;
  }

  /** `areSizesAlike` is true if the largest inputs are short, and the program is quick on them. */
  nextSize(areSizesAlike: boolean): Size {
    if (this.sizes.length === 1) return this.sizes[0];
    const { small, large } = this.spent;
    if (small + large >= this.seconds) return "small";
    const share = LARGE_SHARE[areSizesAlike ? "ifAlike" : "usual"];
    const round = Math.min(ROUND_SECONDS, this.seconds / 2);
    const smallTurns = Math.floor(small / (round * (1 - share)));
    return large < smallTurns * round * share ? "large" : "small";
  }
}
