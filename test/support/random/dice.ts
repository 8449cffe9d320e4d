import { createHash } from 'node:crypto';

/** Random choices that the same seed repeats on every machine. */
export class Dice {
  readonly #seed: string;
  #rolls = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From `low` to `high`, both included. */
  between(low: number, high: number) {
    const roll = createHash('sha256')
      .update(`${this.#seed} ${this.#rolls++}`)
      .digest()
      .readUInt32BE();
    return low + (roll % (high - low + 1));
  }

  chance(probability: number) {
    return this.between(0, 9999) < probability * 10_000;
  }

  pick<T>(items: readonly T[]) {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** With repeats. */
  several<T>(low: number, high: number, make: () => T) {
    return Array.from({ length: this.between(low, high) }, make);
  }
}
