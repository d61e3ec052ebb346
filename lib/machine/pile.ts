/**
 * A pile of cards that turns over in constant time. A card is a positive number while it is face
 * up and the negative of that while face down.
 */
export class Pile {
  // Two stacks, back to back: each grows away from the middle of the pile.
  private upper: number[] = [];
  private lower: number[] = [];
  /** -1 while the stored cards have the opposite of their true faces. */
  private sign = 1;

  /** A pile of these cards, from the top down. */
  static of(cards: readonly number[]): Pile {
    const pile = new Pile();
    for (const card of cards) pile.putUnder(card);
    return pile;
  }

  get size(): number {
    return this.upper.length + this.lower.length;
  }

  /** The card with `depth` cards above it. */
  at(depth: number): number {
    const { upper, lower } = this;
    const stored =
      depth < upper.length ? upper[upper.length - 1 - depth] : lower[depth - upper.length];
    return stored * this.sign;
  }

  /** From the top down. */
  cards(): number[] {
    return Array.from({ length: this.size }, (_, depth) => this.at(depth));
  }

  putOnTop(card: number): void {
    this.upper.push(card * this.sign);
  }

  putUnder(card: number): void {
    this.lower.push(card * this.sign);
  }

  /** Pulls out the card with `depth` cards above it. */
  remove(depth: number): void {
    const { upper, lower } = this;
    if (depth < upper.length) upper.splice(upper.length - 1 - depth, 1);
    else lower.splice(depth - upper.length, 1);
  }

  /** Reverses the order and changes every face. */
  turnOver(): void {
    const { upper, lower } = this;
    this.upper = lower;
    this.lower = upper;
    this.sign = -this.sign;
  }
}
