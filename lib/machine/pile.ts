const MOST_CARDS = 2 ** 24 - 1;

/**
 * A pile of cards that turns over in constant time. A card is a positive number while it is face
 * up and the negative of that while face down.
 */
export class Pile {
  size = 0;

  // The cards lie round a ring, from slot `top` on in the direction `way`. Turning the pile over
  // only starts from the other end, the other way round; faces are stored multiplied by `way`.
  private readonly ring: number[];
  private readonly mask: number;
  private readonly capacity: number;
  private top = 0;
  private way = 1;

  /** An empty pile with room for `capacity` cards. */
  constructor(capacity: number) {
    if ((capacity & MOST_CARDS) !== capacity)
      throw new RangeError(`no pile holds ${capacity} cards`);
    this.capacity = capacity;
    this.mask = (1 << (32 - Math.clz32(capacity))) - 1;
    this.ring = new Array<number>(this.mask + 1);
  }

  /** The card with `depth` cards above it. */
  at(depth: number): number {
    this.checkDepth(depth);
    return this.ring[this.slot(depth)] * this.way;
  }

  /** From the top down. */
  cards(): number[] {
    return Array.from({ length: this.size }, (_, depth) => this.at(depth));
  }

  putOnTop(card: number): void {
    this.checkRoom();
    this.top = this.slot(-1);
    this.ring[this.top] = card * this.way;
    this.size++;
  }

  putUnder(card: number): void {
    this.checkRoom();
    this.ring[this.slot(this.size++)] = card * this.way;
  }

  /** Pulls out the card with `depth` cards above it. */
  remove(depth: number): void {
    this.checkDepth(depth);
    for (let above = depth; above > 0; above--)
      this.ring[this.slot(above)] = this.ring[this.slot(above - 1)];
    this.top = this.slot(1);
    this.size--;
  }

  /** Reverses the order and changes every face. */
  turnOver(): void {
    this.top = this.slot(this.size - 1);
    this.way = -this.way;
  }

  private checkRoom(): void {
    if (this.size === this.capacity) throw new RangeError(`the pile is full at ${this.size} cards`);
  }

  private checkDepth(depth: number): void {
    if (depth >>> 0 !== depth || depth >= this.size)
      throw new RangeError(`a pile of ${this.size} has no card at depth ${depth}`);
  }

  private slot(depth: number): number {
    return (this.top + Math.imul(depth, this.way)) & this.mask;
  }
}
