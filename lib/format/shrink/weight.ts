import { type Characters, symbolsOf, type Whole } from "../fields.ts";
import { type FormatDataset, type InputFormat, scannerOf } from "../input_format.ts";
import { Reader } from "../read/reader.ts";

/** The last place that a decimal uses, in its units: 100 for 2.50 with three places. */
export function lastPlaceOf(value: Whole, unit: number): number {
  let place = unit;
  while (place > 1 && Number(value) % place !== 0) place /= 10;
  return place;
}

/** Adds up as it reads, since a parse tree takes over a hundred bytes for each number. */
class Weigher extends Reader {
  size = 0;
  places = 0;
  // The distance is in two parts: exact, to tell 2⁶³ from 2⁶³ + 1, and quick for small numbers.
  small = 0;
  large = 0n;

  protected override int(name: string, min: number, max: number): number {
    return this.add(super.int(name, min, max));
  }

  protected override bigint(name: string, min: bigint, max: bigint): bigint {
    return this.add(super.bigint(name, min, max));
  }

  protected override decimal(name: string, min: number, max: number, places: number): number {
    const value = super.decimal(name, min, max, places);
    this.places += places - Math.round(Math.log10(lastPlaceOf(value, 10 ** places)));
    return this.add(value);
  }

  protected override word(name: string, words: readonly string[]): number {
    return this.add(super.word(name, words));
  }

  protected override characters(field: Characters): string {
    const text = super.characters(field);
    const symbols = symbolsOf(field.alphabet);
    this.size += text.length;
    for (const symbol of text) this.small += symbols.indexOf(symbol);
    return text;
  }

  protected override permutation(name: string, n: number, base: number): number[] {
    const values = super.permutation(name, n, base);
    this.small += values.filter((value, index) => value !== index + base).length;
    return values;
  }

  private add<T extends Whole>(value: T): T {
    const distance = value < 0 ? -value : value;
    this.size++;
    this.small += Number(value < 0);
    if (distance < 1e8) this.small += Number(distance);
    else this.large += BigInt(distance);
    return value;
  }
}

/**
 * In order of importance: the number of tokens and characters, of decimal places, and the sum of
 * all magnitudes.
 */
export function weightOf(format: InputFormat, dataset: FormatDataset): number[] {
  if (dataset.weight) return dataset.weight;
  const weigher = new Weigher(scannerOf(dataset.text));
  weigher.read(format.input);
  const digits = String(weigher.large + BigInt(weigher.small));
  const distance = [digits.length, ...(digits.match(/.{1,15}/g) ?? []).map(Number)];
  return (dataset.weight = [weigher.size, weigher.places, ...distance]);
}
