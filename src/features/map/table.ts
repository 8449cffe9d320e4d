import { remembered } from '../../text/collections.js';

/** Stores each value once, and gives its index. */
export class Table<Key, Value> {
  readonly values: Value[] = [];
  readonly #indexes = new Map<Key, number>();

  indexOf(key: Key, make: () => Value): number {
    return remembered(this.#indexes, key, () => {
      const value = make();
      return this.values.push(value) - 1;
    });
  }
}
